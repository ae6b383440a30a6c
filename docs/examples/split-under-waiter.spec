# The waiter may sleep in the middle of a leaf that the holder then splits. It still updates each row once.

setup
{
  CREATE TABLE t (k text PRIMARY KEY, n int, hits int);
  INSERT INTO t SELECT n || repeat('x', 2000), n, 0 FROM generate_series(2, 8, 2) n;
}
teardown { DROP TABLE t; }

session holder
setup      { BEGIN; SELECT n FROM t WHERE n = 4 FOR UPDATE; }
step split { INSERT INTO t VALUES (3 || repeat('x', 2000), 3, 0); COMMIT; }

session waiter
setup      { SET enable_seqscan = off; SET enable_bitmapscan = off; }
step up    { UPDATE t SET hits = hits + 1 WHERE k > '1' AND n <> 3 RETURNING n, hits; }
