# Four of these keys fill a leaf, so the insert splits it. Wherever the reader is by then, it finds each row once, in order.

setup
{
  CREATE TABLE t (k text PRIMARY KEY, n int);
  INSERT INTO t SELECT n || repeat('x', 2000), n FROM generate_series(2, 8, 2) n;
}
teardown { DROP TABLE t; }

session reader
setup       { SET enable_seqscan = off; SET enable_bitmapscan = off; }
step by_key { SELECT n FROM t WHERE k = 8 || repeat('x', 2000); }
step down   { SELECT n FROM t WHERE n <> 3 ORDER BY k DESC; }

session writer
step split  { INSERT INTO t VALUES (3 || repeat('x', 2000), 3); }
