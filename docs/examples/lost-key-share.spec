# The sharer's lock must make the probe fail. On PostgreSQL 18.6 the probe sometimes gets the row: the sharer
# sleeps on a version that then aborts, the updater makes another, and the sharer locks only the old one.

setup { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 10); }
teardown { DROP TABLE t; }

session holder
step hold { BEGIN; UPDATE t SET v = 11; SELECT FROM t FOR UPDATE; }
step undo { ROLLBACK; }
step probe { SELECT id FROM t FOR UPDATE NOWAIT; }

session updater
step update { UPDATE t SET v = 12; }

session sharer
step share { BEGIN; SELECT FROM t FOR KEY SHARE; }
teardown { ROLLBACK; }

permutation hold update share undo probe
