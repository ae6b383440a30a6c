# Two workers take jobs through a subquery that locks.

setup
{
  CREATE TABLE job (id int PRIMARY KEY, owner text);
  INSERT INTO job SELECT generate_series(1, 3);
}
teardown { DROP TABLE job; }

session a
setup         { BEGIN; }
step a_take   { UPDATE job SET owner = 'a' WHERE id = (SELECT id FROM job WHERE owner IS NULL ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id; }
step a_commit { COMMIT; }

session b
step b_skip   { UPDATE job SET owner = 'b' WHERE id IN (SELECT id FROM job WHERE owner IS NULL ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id; }
step b_wait   { UPDATE job SET owner = 'b' WHERE id = (SELECT id FROM job WHERE owner IS NULL ORDER BY id LIMIT 1 FOR UPDATE) RETURNING id; }
step b_naive  { UPDATE job SET owner = 'b' WHERE id = (SELECT min(id) FROM job WHERE owner IS NULL) RETURNING id; }
step b_with   { WITH next AS (SELECT id FROM job FOR UPDATE SKIP LOCKED) SELECT id FROM next LIMIT 1; }
step b_look   { SELECT * FROM job ORDER BY id; }

permutation a_take b_skip a_take a_commit b_look
permutation a_take b_wait a_commit b_look
permutation a_take b_with a_commit

# The subquery is not run again after the wait, so b takes a's job from it.
permutation a_take b_naive a_commit b_look
