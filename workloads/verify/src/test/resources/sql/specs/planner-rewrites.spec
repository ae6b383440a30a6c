# What the planner inlines, drops, reorders or fetches by TID decides which rows are locked.

setup {
  CREATE TABLE a (id int PRIMARY KEY, k int);
  INSERT INTO a VALUES (2, 2), (1, 2);
  CREATE TABLE b (id int PRIMARY KEY);
  INSERT INTO b VALUES (1), (2);
  CREATE TABLE log (id int);
  INSERT INTO log SELECT generate_series(1, 1000);
  CREATE VIEW u AS SELECT * FROM a WHERE id = 1 UNION ALL SELECT * FROM a WHERE id = 2;
  CREATE FUNCTION is_low(x int) RETURNS bool IMMUTABLE LANGUAGE sql AS 'SELECT x IN (1, 2)';
  CREATE FUNCTION strictly_low(x int) RETURNS bool STRICT LANGUAGE sql AS 'SELECT x = 1 OR x = 2';
  CREATE FUNCTION at_most(int, int) RETURNS bool STRICT LANGUAGE sql AS 'SELECT $1 <= $2';
  CREATE FUNCTION within_abs(int, int) RETURNS bool STRICT LANGUAGE sql AS 'SELECT $1 <= abs($2)';
  CREATE FUNCTION stable_b(i int) RETURNS SETOF b STABLE LANGUAGE sql AS 'SELECT * FROM b WHERE id = i';
  CREATE FUNCTION volatile_b(i int) RETURNS SETOF b LANGUAGE sql AS 'SELECT * FROM b WHERE id = i';
}
teardown { SET client_min_messages = error; DROP TABLE a, b, log CASCADE; DROP FUNCTION is_low, strictly_low, at_most, within_abs; }

session s1
setup { BEGIN; }
step scalar { SELECT id FROM a WHERE is_low(id) LIMIT 1 FOR UPDATE; }
step numbered { SELECT id FROM a WHERE at_most(id, 2) AND at_most(1, id) LIMIT 1 FOR UPDATE; }
step strict_call { SELECT id FROM a WHERE within_abs(id, (SELECT -2)) AND id > 0 LIMIT 1 FOR UPDATE; }
step strict_in { SELECT id FROM a WHERE strictly_low(id) LIMIT 1 FOR UPDATE; }
step fewer_right { SELECT id FROM a WHERE id > 99 INTERSECT SELECT * FROM (SELECT id FROM a FOR UPDATE) x; }
step fewer_left { SELECT id FROM a WHERE id = 99 INTERSECT SELECT * FROM (SELECT id FROM a FOR UPDATE) x; }
step needless { SELECT a.id FROM a LEFT JOIN (SELECT DISTINCT id FROM (SELECT id FROM a FOR UPDATE) y) x USING (id) ORDER BY 1; }
step needed { SELECT x.id FROM a LEFT JOIN (SELECT DISTINCT id FROM (SELECT id FROM a FOR UPDATE) y) x USING (id) ORDER BY 1; }
step union_view { SELECT * FROM u FOR UPDATE; }
step change { UPDATE a SET k = 1 WHERE id = 1; }
step hold { SELECT FROM log WHERE id = 4 FOR UPDATE; }
step commit { COMMIT; }

session s2
step inlined { SELECT * FROM a, stable_b(a.k) x WHERE a.id = 1 FOR UPDATE OF a; }
step called { SELECT * FROM a, volatile_b(a.k) x WHERE a.id = 1 FOR UPDATE OF a; }
step batch { DELETE FROM log WHERE ctid IN (SELECT ctid FROM log LIMIT 5) RETURNING id; }
step long_batch { DELETE FROM log WHERE ctid IN (SELECT ctid FROM log LIMIT 300); }
step array_batch { DELETE FROM log WHERE ctid = ANY (ARRAY(SELECT ctid FROM log LIMIT 5)) RETURNING id; }

session s3
step free { SELECT id FROM a FOR UPDATE SKIP LOCKED; }
step free_log { SELECT count(*), sum(id) FROM (SELECT id FROM log FOR UPDATE SKIP LOCKED) x; }

permutation scalar free commit
permutation numbered free commit
permutation strict_call free commit
permutation strict_in free commit
permutation fewer_right free commit
permutation fewer_left free commit
permutation needless free commit
permutation needed free commit
permutation union_view free commit
permutation change inlined commit
permutation change called commit
permutation hold batch free_log commit
permutation hold long_batch free_log commit
permutation hold array_batch free_log commit
