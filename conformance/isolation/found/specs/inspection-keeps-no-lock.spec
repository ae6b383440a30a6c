# The inspection functions give up their table lock when they return, but not one that the transaction had before.

setup { CREATE EXTENSION IF NOT EXISTS pageinspect; CREATE EXTENSION IF NOT EXISTS pgrowlocks; }
setup { CREATE TABLE t (id int); INSERT INTO t VALUES (1); }
teardown { DROP TABLE t; }

session inspector
setup { BEGIN; }
step read { SELECT * FROM t; }
step save { SAVEPOINT p; }
step page { SELECT lp FROM heap_page_items(get_raw_page('t', 0)); }
step row_locks { SELECT locked_row FROM pgrowlocks('t'); }
step size { SELECT pg_relation_size('t'); }
step commit { COMMIT; }

session locker
step lock { BEGIN; LOCK TABLE t; COMMIT; }

permutation page row_locks size lock commit
permutation read page row_locks size lock commit
permutation read save page lock commit
