# An update that waits for a multixact counts a key-share member as remaining when it passes it.
# So the new version inherits the multixact if that member comes first, even though it ends during the wait.

setup { CREATE EXTENSION IF NOT EXISTS pageinspect; }
setup { CREATE UNLOGGED TABLE t (id int PRIMARY KEY, v int) WITH (autovacuum_enabled = off); }
setup { INSERT INTO t VALUES (1, 10); }
teardown { DROP TABLE t; }

session key_sharer
step key_share { BEGIN; SELECT * FROM t FOR KEY SHARE; }
step key_commit { COMMIT; }

session sharer
step share { BEGIN; SELECT * FROM t FOR SHARE; }
step share_commit { COMMIT; }

session updater
step update { UPDATE t SET v = 11; }
step page { SELECT lp, t_ctid, t_infomask, t_infomask2 FROM heap_page_items(get_raw_page('t', 0)); }

permutation key_share share update key_commit share_commit page
permutation share key_share update key_commit share_commit page
