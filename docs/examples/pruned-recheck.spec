# Row 1 still matches after the update, so both readers should return it. On PostgreSQL 18.6 the one that prunes
# partitions as it runs does not: its recheck loses the row.

setup {
  CREATE TABLE t (id int PRIMARY KEY, v int) PARTITION BY RANGE (id);
  CREATE TABLE t1 PARTITION OF t FOR VALUES FROM (MINVALUE) TO (3);
  CREATE TABLE t2 PARTITION OF t FOR VALUES FROM (3) TO (MAXVALUE);
  INSERT INTO t VALUES (1, 10), (3, 30);
}
teardown { DROP TABLE t; }

session writer
step update { BEGIN; UPDATE t SET v = v + 1 WHERE id = 1; }
step commit { COMMIT; }

session reader
step no_pruning { SET enable_partition_pruning = off; }
step lock { SELECT * FROM t WHERE id IN (SELECT 3 UNION SELECT 1) ORDER BY id DESC FOR UPDATE; }

permutation update lock commit
permutation no_pruning update lock commit
