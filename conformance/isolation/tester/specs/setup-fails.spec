# An error in a session's setup ends the run.

session a
setup { SELECT 1 / 0; }
step never { SELECT 1; }
