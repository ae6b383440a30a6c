setup { CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 0); }

session a
setup { BEGIN; UPDATE t SET v = 1; }
step a1 { CREATE TABLE x (k int); COMMIT; }

permutation a1
