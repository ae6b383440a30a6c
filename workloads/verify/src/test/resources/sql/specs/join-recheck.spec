# PostgreSQL runs some subqueries of WHERE as joins, and rechecks a later version only against the row that was joined.
# The others run again in full. h_value moves row 1 from one wanted value to the other, and h_note leaves it matching.

setup
{
  CREATE TABLE t (id int PRIMARY KEY, v int, note text);
  INSERT INTO t VALUES (1, 1), (2, 7);
  CREATE TABLE wanted (k int);
  INSERT INTO wanted VALUES (1), (2);
}
teardown { DROP TABLE t, wanted; }

session holder
setup { BEGIN; }
step h_value { UPDATE t SET v = v + 1 WHERE id = 1; }
step h_note { UPDATE t SET note = 'x' WHERE id = 1; }
step h_commit { COMMIT; }

session waiter
step w_exists { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v) RETURNING *; }
step w_exists_limit { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT DISTINCT k / 0 FROM wanted WHERE k = t.v ORDER BY 1 LIMIT 1) RETURNING *; }
step w_exists_range { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = 1 AND t.v < k + 5) RETURNING *; }
step w_exists_offset { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v OFFSET 0) RETURNING *; }
step w_exists_having { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v HAVING count(*) > 0) RETURNING *; }
step w_exists_locking { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v FOR SHARE) RETURNING *; }
step w_exists_with { UPDATE t SET v = v + 100 WHERE EXISTS (WITH w AS (SELECT k FROM wanted) SELECT FROM w WHERE k = t.v) RETURNING *; }
step w_exists_volatile { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v AND random() < 2) RETURNING *; }
step w_exists_series { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM generate_series(1, 2) k WHERE k = t.v) RETURNING *; }
step w_exists_lateral { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM generate_series(t.v, t.v) k WHERE k = t.v AND k < 3) RETURNING *; }
step w_exists_subquery { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM (SELECT k FROM wanted) w WHERE k = t.v) RETURNING *; }
step w_exists_nothing { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT WHERE t.v < 3) RETURNING *; }
step w_exists_self { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM t u WHERE u.id = t.id AND u.v = t.v AND u.id = 1) RETURNING *; }
step w_exists_nested { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted w WHERE w.k = t.v AND EXISTS (SELECT FROM wanted x WHERE x.k = w.k)) RETURNING *; }
step w_exists_is_true { UPDATE t SET v = v + 100 WHERE EXISTS (SELECT FROM wanted WHERE k = t.v) IS TRUE RETURNING *; }
step w_absent { UPDATE t SET v = v + 100 WHERE id = 1 AND NOT EXISTS (SELECT FROM wanted WHERE k + 1 = t.v) RETURNING *; }
step w_absent_offset { UPDATE t SET v = v + 100 WHERE id = 1 AND NOT EXISTS (SELECT FROM wanted WHERE k + 1 = t.v OFFSET 0) RETURNING *; }
step w_absent_nothing { UPDATE t SET v = v + 100 WHERE id = 1 AND NOT EXISTS (SELECT WHERE t.v = 2) RETURNING *; }
step w_not_not { UPDATE t SET v = v + 100 WHERE NOT NOT EXISTS (SELECT FROM wanted WHERE k = t.v) RETURNING *; }
step w_not_in { UPDATE t SET v = v + 100 WHERE id = 1 AND v NOT IN (SELECT k + 1 FROM wanted) RETURNING *; }
step w_in_correlated { UPDATE t SET v = v + 100 WHERE id IN (SELECT 1 FROM wanted WHERE k = t.v) RETURNING *; }
step w_in_numeric { UPDATE t SET v = v + 100 WHERE id::numeric IN (SELECT k - t.v + 1 FROM wanted WHERE k < 3) RETURNING *; }
step w_in_grouped { UPDATE t SET v = v + 100 WHERE id IN (SELECT max(k) FROM wanted WHERE k = t.v) RETURNING *; }
step w_in_constant { UPDATE t SET v = v + 100 WHERE 1 IN (SELECT 1 FROM wanted WHERE k = t.v) RETURNING *; }
step w_in_values { UPDATE t SET v = v + 100 WHERE v IN (VALUES (1), (2)) RETURNING *; }
step w_in_one_value { UPDATE t SET v = v + 100 WHERE v IN (VALUES (1)) RETURNING *; }
step w_in_series { UPDATE t SET v = v + 100 WHERE v IN (SELECT k FROM generate_series(t.v, t.v) k WHERE k < 3) RETURNING *; }
step w_less_any { UPDATE t SET v = v + 100 WHERE v < ANY (SELECT k + 3 FROM wanted) RETURNING *; }
step w_delete { DELETE FROM t WHERE id = 1 AND NOT EXISTS (SELECT FROM wanted WHERE k + 1 = t.v) RETURNING *; }
step w_lock { SELECT * FROM t WHERE EXISTS (SELECT FROM wanted WHERE k = t.v) ORDER BY id FOR UPDATE; }

permutation h_value w_exists h_commit
permutation h_value w_exists_limit h_commit
permutation h_value w_exists_range h_commit
permutation h_value w_exists_offset h_commit
permutation h_value w_exists_having h_commit
permutation h_value w_exists_locking h_commit
permutation h_value w_exists_with h_commit
permutation h_value w_exists_volatile h_commit
permutation h_value w_exists_series h_commit
permutation h_value w_exists_lateral h_commit
permutation h_value w_exists_subquery h_commit
permutation h_value w_exists_nothing h_commit
permutation h_value w_exists_self h_commit
permutation h_value w_exists_nested h_commit
permutation h_value w_exists_is_true h_commit
permutation h_value w_absent h_commit
permutation h_value w_absent_offset h_commit
permutation h_value w_absent_nothing h_commit
permutation h_value w_not_not h_commit
permutation h_value w_not_in h_commit
permutation h_value w_in_correlated h_commit
permutation h_value w_in_numeric h_commit
permutation h_value w_in_grouped h_commit
permutation h_value w_in_constant h_commit
permutation h_value w_in_values h_commit
permutation h_value w_in_one_value h_commit
permutation h_value w_in_series h_commit
permutation h_value w_less_any h_commit
permutation h_value w_delete h_commit
permutation h_value w_lock h_commit
permutation h_note w_exists h_commit
permutation h_note w_absent h_commit
permutation h_note w_in_correlated h_commit
permutation h_note w_in_numeric h_commit
permutation h_note w_in_grouped h_commit
permutation h_note w_lock h_commit
