# An ON CONFLICT insert is stopped halfway, by a second unique index on which "holder" has the same value.
# In "late" the arbiter comes after that index, and in "early" before it.

setup
{
  CREATE TABLE late (other int UNIQUE, k int UNIQUE, v text);
  CREATE TABLE early (k int UNIQUE, other int UNIQUE, v text);
}
teardown { DROP TABLE late, early; }

session holder
setup         { BEGIN; INSERT INTO late (k, other) VALUES (9, 7); INSERT INTO early (k, other) VALUES (9, 7); }
step let_go   { ROLLBACK; }

session a
setup         { BEGIN; }
step a_late   { INSERT INTO late (k, other, v) VALUES (1, 7, 'a') ON CONFLICT (k) DO UPDATE SET v = late.v || ' then a' RETURNING ctid, v; }
step a_early  { INSERT INTO early (k, other, v) VALUES (1, 7, 'a') ON CONFLICT (k) DO NOTHING RETURNING ctid, v; }
step a_commit { COMMIT; }

session b
step b_late   { INSERT INTO late (k, other, v) VALUES (1, 8, 'b'); }
step b_early  { INSERT INTO early (k, other, v) VALUES (1, 8, 'b') ON CONFLICT (k) DO UPDATE SET v = early.v || ' then b' RETURNING v; }
step b_reuse  { INSERT INTO late (k, other, v) VALUES (2, 7, 'b') RETURNING v; }

session watcher
step waits    { SELECT locktype FROM pg_locks WHERE NOT granted ORDER BY locktype; }

# b takes the key first, so a withdraws its row, at (0,2). Nobody then waits for a on account of that row.
permutation a_late b_late let_go b_reuse a_commit

# b waits for a's insertion to be decided, and only then for a's transaction.
permutation a_early b_early waits let_go waits a_commit
