# VACUUM FULL keeps the versions that an old snapshot sees, and what became of them.

setup    { CREATE TABLE t (id int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 0), (2, 0), (3, 0); }
teardown { DROP TABLE t; }

session old
setup           { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1 AS snapshot; }
step old_read   { SELECT * FROM t WHERE id IN (1, 2, 3) ORDER BY id; }
step old_first  { UPDATE t SET v = 9 WHERE id = 1; }
step old_second { UPDATE t SET v = 9 WHERE id = 2; }
teardown        { ROLLBACK; }

session new
step change     { UPDATE t SET v = 1 WHERE id = 1; DELETE FROM t WHERE id = 2; }
step rewrite    { VACUUM FULL t; }
step new_read   { SELECT * FROM t WHERE id = 1; }

permutation change rewrite old_read new_read old_first
permutation change rewrite old_second
