# Whoever waits for a table lock sees, on waking, what the DDL before it did.

setup
{
  CREATE TABLE t (id int, v text);
  INSERT INTO t VALUES (1, 'old');
  CREATE TABLE p (id int) PARTITION BY LIST (id);
  CREATE TABLE p1 PARTITION OF p FOR VALUES IN (1);
  CREATE TABLE p2 PARTITION OF p FOR VALUES IN (2);
  INSERT INTO p VALUES (1), (2);
}
teardown { DROP TABLE IF EXISTS t, p, fresh; }

session a
setup           { BEGIN; }
step a_replace  { DROP TABLE t; CREATE TABLE t (v text, id int); INSERT INTO t VALUES ('new', 1); }
step a_drop     { DROP TABLE t; }
step a_truncate { TRUNCATE t; INSERT INTO t VALUES (1, 'refilled'); }
step a_index    { CREATE UNIQUE INDEX ON t (id); }
step a_create   { CREATE TABLE fresh (); }
step a_hold_p2  { LOCK p2; }
step a_index_p2 { CREATE UNIQUE INDEX ON p2 (id); }
step a_empty_p2 { TRUNCATE p2; }
step a_drop_p2  { DROP TABLE p2; }
step a_commit   { COMMIT; }
step a_rollback { ROLLBACK; }

session b
setup
{
  PREPARE by_id AS SELECT v FROM t WHERE id = $1;
  PREPARE in_part AS SELECT id FROM p WHERE id = $1;
}
step b_select   { EXECUTE by_id(1); }
step b_plain    { SELECT v FROM t WHERE id = 1; }
step b_insert   { INSERT INTO t VALUES (1, 'old'); }
step b_index    { CREATE UNIQUE INDEX ON t (v); }
step b_create   { CREATE TABLE fresh (); }
step b_p1       { EXECUTE in_part(1); }
step b_p2       { EXECUTE in_part(2); }
step b_route    { INSERT INTO p VALUES (2); }
step b_indexes  { SELECT relname FROM pg_class WHERE relname LIKE 't\_%\_idx' ORDER BY 1; }
teardown        { DEALLOCATE ALL; }

# EXECUTE keeps the snapshot from before its wait, and so finds a refilled table empty. A plain SELECT does not.
permutation a_replace b_plain a_commit
permutation a_truncate b_plain a_commit
permutation a_replace b_select a_commit
permutation a_replace b_select a_rollback
permutation a_drop b_select a_commit
permutation a_truncate b_select a_commit
permutation a_truncate b_select a_rollback
permutation a_index b_insert a_commit
permutation a_index b_insert a_rollback
permutation a_index b_index a_commit b_indexes
permutation a_create b_create a_commit
permutation a_create b_create a_rollback
permutation a_hold_p2 b_p1 b_p2 a_commit
permutation a_drop_p2 b_p2 a_commit
permutation a_index_p2 b_route a_commit
permutation a_empty_p2 b_route a_commit b_p2
