# A parent changes while a child is being added. The parent is partitioned, so an update can also move it.

setup
{
  CREATE TABLE parent (id int PRIMARY KEY) PARTITION BY RANGE (id);
  CREATE TABLE low PARTITION OF parent FOR VALUES FROM (0) TO (10);
  CREATE TABLE high PARTITION OF parent DEFAULT;
  CREATE TABLE child (id int REFERENCES parent ON DELETE CASCADE);
  INSERT INTO parent VALUES (1);
}
teardown { DROP TABLE child, parent; }

session a
setup         { BEGIN; }
step a_child  { INSERT INTO child VALUES (1); }
step a_commit { COMMIT; }

session b
step b_rc     { BEGIN; }
step b_rr     { BEGIN ISOLATION LEVEL REPEATABLE READ; }
step b_delete { DELETE FROM parent; }
step b_rekey  { UPDATE parent SET id = 2; }
step b_move   { UPDATE parent SET id = 11; }
step b_commit { COMMIT; SELECT count(*) FROM child; }

permutation b_rc a_child b_delete a_commit b_commit
permutation b_rr a_child b_delete a_commit b_commit
permutation b_rr a_child b_rekey a_commit b_commit
permutation b_rc a_child b_move a_commit b_commit
permutation b_rc b_delete a_child b_commit a_commit
permutation b_rc b_move a_child b_commit a_commit
