# A setup or teardown block prints its last statement's rows. Notices show, except on the control
# connection. A failed teardown does not end the run. With no permutation, every interleaving runs.

setup { DROP TABLE IF EXISTS t; CREATE TABLE t (v int); SELECT 1 AS hidden; SELECT 2 AS shown; }
setup { SELECT 3 AS hidden; INSERT INTO t VALUES (1); }
teardown { SELECT count(*) FROM t; }

session first
setup { DROP TABLE IF EXISTS nothing; SELECT current_setting('application_name'); }
step early { COMMIT; }
step late { SELECT 1 AS one; COMMIT; SELECT 2 AS two; }
teardown { SELECT 1 / 0; }

session second
step add { INSERT INTO t VALUES (2); }
teardown { ROLLBACK; }
