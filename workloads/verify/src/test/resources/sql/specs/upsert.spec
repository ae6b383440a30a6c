# ON CONFLICT meets a row that another transaction is changing.

setup    { CREATE TABLE t (k int PRIMARY KEY, v int); INSERT INTO t VALUES (1, 0); }
teardown { DROP TABLE t; }

session a
setup           { BEGIN; }
step a_insert   { INSERT INTO t VALUES (2, 100); }
step a_update   { UPDATE t SET v = v + 100; }
step a_rekey    { UPDATE t SET k = 3; }
step a_lock     { SELECT v FROM t FOR UPDATE; }
step a_share    { SELECT v FROM t FOR KEY SHARE; }
step a_delete   { DELETE FROM t; }
step a_commit   { COMMIT; }
step a_rollback { ROLLBACK; }

session b
step b_rc       { BEGIN; }
step b_rr       { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step b_upsert   { INSERT INTO t VALUES (1, 1), (2, 1) ON CONFLICT (k) DO UPDATE SET v = t.v + 1 RETURNING *; }
step b_key      { INSERT INTO t VALUES (1, 1) ON CONFLICT (k) DO UPDATE SET k = 1 RETURNING *; }
step b_nothing  { INSERT INTO t VALUES (1, 1), (2, 1) ON CONFLICT DO NOTHING RETURNING *; }
teardown        { COMMIT; }

permutation b_rc a_insert b_upsert a_commit
permutation b_rc a_insert b_upsert a_rollback
permutation b_rr a_insert b_upsert a_commit
permutation b_rr a_insert b_nothing a_commit
permutation b_rc a_update b_upsert a_commit
permutation b_rc a_rekey b_upsert a_commit
permutation b_rc a_lock b_upsert a_update a_commit
permutation b_rc a_lock b_upsert a_delete a_commit
permutation b_rr a_lock b_upsert a_delete a_commit
permutation b_rc a_lock b_nothing a_commit
permutation b_rc a_share b_upsert b_key a_commit
