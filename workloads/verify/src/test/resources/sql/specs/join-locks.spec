# Which rows a join or a MERGE locks, and what it makes of a row that changes while it waits.
setup
{
  CREATE TABLE t (id int PRIMARY KEY, u_id int, v int); INSERT INTO t VALUES (1, 1, 0), (2, 1, 0), (3, 2, 0);
  CREATE TABLE u (id int PRIMARY KEY, w int); INSERT INTO u VALUES (1, 10), (2, 20);
}
teardown { DROP TABLE t, u; }

session holder
setup { BEGIN; }
step h_value { UPDATE t SET v = v + 1 WHERE id = 1; }
step h_move { UPDATE t SET u_id = 2 WHERE id = 1; }
step h_rename { UPDATE t SET id = 7 WHERE id = 1; }
step h_delete { DELETE FROM t WHERE id = 1; }
step h_other { UPDATE u SET w = w + 1 WHERE id = 1; }
step h_commit { COMMIT; }

session waiter
setup { BEGIN; }
step w_both { SELECT * FROM t JOIN u ON u.id = t.u_id ORDER BY t.id FOR UPDATE; }
step w_left { SELECT * FROM t LEFT JOIN u ON u.id = t.u_id ORDER BY t.id FOR UPDATE OF t; }
step w_merged { SELECT * FROM (SELECT t.id, v + w AS sum FROM t, u WHERE u.id = t.u_id) s WHERE sum < 11 ORDER BY id FOR SHARE; }
step w_lateral { SELECT t.id, s.w FROM t, LATERAL (SELECT w + t.v AS w FROM u ORDER BY 1 LIMIT 1) s WHERE t.id = 1 FOR UPDATE OF t; }
step w_skip { SELECT t.id FROM t JOIN u ON u.id = t.u_id ORDER BY t.id FOR UPDATE SKIP LOCKED; }
step w_pushed { SELECT id FROM (SELECT * FROM t FOR UPDATE) s WHERE id + 0 = 2; }
step w_partly { WITH c AS (SELECT id FROM t FOR UPDATE) SELECT (SELECT id FROM c LIMIT 1), EXISTS (SELECT FROM c); }
step w_from { UPDATE t SET v = v + w FROM u WHERE u.id = t.u_id AND t.id = 1 RETURNING *; }
step w_using { DELETE FROM t USING u WHERE u.id = t.u_id AND u.w = 10 AND t.id = 1 RETURNING *; }
step w_merge
{
  MERGE INTO t USING (VALUES (1), (3)) s (id) ON t.id = s.id
  WHEN MATCHED AND v = 0 THEN UPDATE SET v = 100
  WHEN MATCHED THEN DELETE
  WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0, -1)
  WHEN NOT MATCHED BY SOURCE AND t.id = 7 THEN UPDATE SET v = -7
  RETURNING merge_action(), s.id, t.*;
}
step w_unsourced
{
  MERGE INTO t USING (SELECT 3 AS id) s ON t.id = s.id
  WHEN NOT MATCHED BY SOURCE AND t.id = 1 THEN UPDATE SET v = v + 100
  WHEN NOT MATCHED THEN INSERT VALUES (9, s.id)
  RETURNING merge_action(), t.*;
}
step w_merge_delete { MERGE INTO t USING (SELECT 1 AS id) s ON t.id = s.id WHEN MATCHED AND v = 0 THEN DELETE; }
step w_commit { COMMIT; }

session looker
step free { SELECT 't', id FROM (SELECT id FROM t FOR UPDATE SKIP LOCKED) t UNION ALL SELECT 'u', id FROM (SELECT id FROM u FOR UPDATE SKIP LOCKED) u; }
step key_share { SELECT id FROM t WHERE id = 1 FOR KEY SHARE NOWAIT; }

permutation h_value h_other w_both h_commit w_commit
permutation h_move w_both h_commit free w_commit
permutation h_move w_left h_commit free w_commit
permutation h_other w_merged h_commit w_commit
permutation h_value w_lateral h_commit w_commit
permutation h_other w_skip h_commit free w_commit
permutation h_value w_pushed h_commit free w_commit
permutation w_partly free h_commit w_commit
permutation h_value h_other w_from h_commit w_commit
permutation h_move w_from h_commit w_commit
permutation h_value w_using h_commit w_commit
permutation h_value w_merge h_commit w_commit
permutation h_rename w_merge h_commit w_commit
permutation h_delete w_merge h_commit w_commit
permutation h_value w_unsourced h_commit w_commit
permutation h_delete w_unsourced h_commit w_commit
permutation h_value w_merge_delete h_commit key_share w_commit
