# A recheck reads a merged UNION ALL again, and does not keep the row that was joined.

setup {
  CREATE TABLE a (id int PRIMARY KEY, k int);
  INSERT INTO a VALUES (2, 2), (1, 2);
  CREATE TABLE b AS SELECT 1 AS id, 2 AS k;
  CREATE TABLE c AS SELECT 1 AS id, 1 AS k;
}
teardown { SET client_min_messages = error; DROP TABLE a, b, c; }

session s1
setup { BEGIN; }
step change { UPDATE a SET k = 1 WHERE id = 1; }
step commit { COMMIT; }

session s2
step in_tables { UPDATE a SET k = 0 WHERE k IN (SELECT k FROM b UNION ALL SELECT k FROM c) RETURNING *; }
step in_constants { UPDATE a SET k = 0 WHERE id = 1 AND k IN (SELECT 1 UNION ALL SELECT 2) RETURNING *; }
step made_unique { SELECT * FROM a WHERE id IN (SELECT 2 UNION ALL SELECT 1) FOR SHARE; }
step locking { SELECT * FROM a WHERE id IN (SELECT id - 1 FROM (SELECT id FROM b LIMIT 1 FOR SHARE) l UNION ALL SELECT 1) FOR SHARE; }
step half_read { UPDATE a SET k = 0 FROM (SELECT 2 UNION ALL SELECT id FROM (SELECT id FROM b LIMIT 1 FOR SHARE) l) x (id) WHERE x.id = a.id RETURNING a.*; }
step joined { SELECT * FROM a JOIN (SELECT * FROM b UNION ALL SELECT * FROM c) u USING (id) FOR UPDATE OF a; }
step batch { UPDATE a SET k = x.k FROM (SELECT 2 id, 7 k UNION ALL SELECT 1, 8) x WHERE x.id = a.id RETURNING a.*; }
step casts { UPDATE a SET k = 0 WHERE k IN (SELECT k FROM b UNION ALL SELECT k::bigint FROM c) RETURNING *; }
step no_all { UPDATE a SET k = 0 WHERE k IN (SELECT k FROM b UNION SELECT k FROM c) RETURNING *; }
step outer_join { SELECT * FROM a LEFT JOIN (SELECT * FROM b UNION ALL SELECT * FROM c) u USING (k) WHERE a.id = 1 FOR UPDATE OF a; }
step absent { DELETE FROM a WHERE NOT EXISTS (SELECT FROM (SELECT k FROM c UNION ALL SELECT k + 5 FROM b) u WHERE u.k = a.k) RETURNING *; }
step lateral { SELECT * FROM a, LATERAL (SELECT a.k + 10 UNION ALL SELECT a.k + 20) u (n) WHERE id = 1 FOR UPDATE OF a; }
step merge_on_k { MERGE INTO a USING (SELECT * FROM b UNION ALL SELECT * FROM c) u ON a.k = u.k WHEN MATCHED THEN UPDATE SET k = u.k + 10 RETURNING a.*; }
step merge_batch { MERGE INTO a USING (SELECT 2 id, 7 k UNION ALL SELECT 1, 8) x ON x.id = a.id WHEN MATCHED THEN UPDATE SET k = x.k RETURNING a.*; }
step upsert { MERGE INTO a USING (SELECT 2 id, 7 k UNION ALL SELECT 1, 8) x ON x.id = a.id WHEN MATCHED THEN UPDATE SET k = x.k WHEN NOT MATCHED THEN INSERT VALUES (x.id + 10, x.k) RETURNING a.*; }
step sync { MERGE INTO a USING (SELECT 2 id, 7 k UNION ALL SELECT 1, 8) x ON x.id = a.id WHEN MATCHED THEN UPDATE SET k = x.k WHEN NOT MATCHED THEN INSERT VALUES (x.id + 10, x.k) WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING a.*; }

permutation change in_tables commit
permutation change in_constants commit
permutation change joined commit
permutation change batch commit
permutation change casts commit
permutation change no_all commit
permutation change outer_join commit
permutation change absent commit
permutation change lateral commit
permutation change merge_on_k commit
permutation change merge_batch commit
permutation change upsert commit
permutation change sync commit
permutation change made_unique commit
permutation change locking commit
permutation change half_read commit
