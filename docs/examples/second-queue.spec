# A schedule in which the variants wait differently. When the holder commits, master's updater leaves the
# row's queue and joins it again, now behind the locker, who waits for the sharer. Under lock-in-update
# it goes straight to the new version.

setup { CREATE TABLE t (id int, v int); INSERT INTO t VALUES (1, 10); }
teardown { DROP TABLE t; }

session holder
step hold { BEGIN; UPDATE t SET v = v + 1; }
step commit { COMMIT; }

session updater
step update { UPDATE t SET v = v + 1; }

session locker
step lock { SELECT id FROM t FOR UPDATE; }

session sharer
step share { BEGIN; SELECT id FROM t FOR KEY SHARE; }
step unshare { COMMIT; }

permutation hold update lock share commit unshare
