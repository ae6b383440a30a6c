# IN (SELECT ...) is a join, so a recheck needs the value that matched before. A list or an array takes any of its values.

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
step w_update { UPDATE t SET v = v + 100 WHERE v IN (SELECT k FROM wanted) RETURNING *; }
step w_delete { DELETE FROM t WHERE v = ANY (SELECT k::numeric FROM wanted) RETURNING *; }
step w_lock { SELECT * FROM t WHERE v IN (SELECT k FROM wanted) ORDER BY id FOR UPDATE; }
step w_list { UPDATE t SET v = v + 100 WHERE v IN (1, 2) RETURNING *; }
step w_array { UPDATE t SET v = v + 100 WHERE v = ANY (ARRAY(SELECT k FROM wanted)) RETURNING *; }
step w_under_or { UPDATE t SET v = v + 100 WHERE id = 0 OR v IN (SELECT k FROM wanted) RETURNING *; }
step w_fenced { SELECT * FROM (SELECT * FROM t OFFSET 0 FOR UPDATE) s WHERE id = 2; }

permutation h_value w_update h_commit
permutation h_value w_delete h_commit
permutation h_value w_lock h_commit
permutation h_value w_list h_commit
permutation h_value w_array h_commit
permutation h_value w_under_or h_commit
permutation h_value w_fenced h_commit
permutation h_note w_update h_commit
permutation h_note w_delete h_commit
permutation h_note w_lock h_commit
