# A plain VACUUM removes a multixact whose members have ended, and then freezes the rest of that page too.

setup { CREATE EXTENSION IF NOT EXISTS pageinspect; }
setup { CREATE TABLE t (id int PRIMARY KEY, v int) WITH (autovacuum_enabled = off); }
setup { INSERT INTO t VALUES (1, 10), (2, 20); }
teardown { DROP TABLE t; }

session s1
step share1 { BEGIN; SELECT * FROM t WHERE id = 1 FOR KEY SHARE; }
step commit1 { COMMIT; }

session s2
step share2 { SELECT * FROM t WHERE id = 1 FOR SHARE; }
step undo2 { BEGIN; UPDATE t SET v = 11 WHERE id = 1; ROLLBACK; }
step vacuum { VACUUM t; }
step page { SELECT lp, lp_flags, t_ctid, t_infomask, t_infomask2 FROM heap_page_items(get_raw_page('t', 0)); }

permutation share1 commit1 vacuum page
permutation share1 share2 vacuum page commit1 vacuum page
permutation share1 undo2 commit1 vacuum page
