# A statement that has updated a row's later version meets the row again at the version that its snapshot sees.
# It is no member of that xmax, so it queues there, behind a deleter that waits for a key-share locker.
# The locker's update then closes a cycle, which it would not if the holder could pass the queue.

setup { CREATE UNLOGGED TABLE t (k int PRIMARY KEY, n int); INSERT INTO t VALUES (1, 0); }
teardown { DROP TABLE t; }

session first
setup { SELECT pg_advisory_lock(1), pg_advisory_lock(2); BEGIN; UPDATE t SET n = 1; }
step commit { COMMIT; }
step free_deleter { SELECT pg_advisory_unlock(2); }
step free_holder { SELECT pg_advisory_unlock(1); }

session holder
setup { SET deadlock_timeout = '1h'; }
step update_twice {
  WITH own AS (UPDATE t SET n = 2 RETURNING k)
  UPDATE t SET n = 3 WHERE (SELECT count(pg_advisory_xact_lock_shared(1)::text) FROM own) > 0;
}

session deleter
setup { SET deadlock_timeout = '1h'; }
step delete { DELETE FROM t WHERE pg_advisory_xact_lock_shared(2)::text = ''; }

session locker
setup { SET deadlock_timeout = '10ms'; BEGIN; SELECT k FROM t FOR KEY SHARE; }
step update { UPDATE t SET n = 4; }
teardown { ROLLBACK; }

permutation update_twice(update) delete(update_twice) commit free_deleter free_holder update(*)
