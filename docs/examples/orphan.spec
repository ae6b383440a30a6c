# tuplock keeps this foreign key, and PostgreSQL 18 may not: it unlocks the page to toast the long note, and then
# overwrites the lock that the child took meanwhile. `tuplock verify` warns of that.

setup
{
  CREATE TABLE parent (id int PRIMARY KEY, note text);
  CREATE TABLE child (parent int REFERENCES parent);
  INSERT INTO parent VALUES (1, '');
}
teardown { DROP TABLE child, parent; }

session owner
step update { UPDATE parent SET note = repeat('x', 3000); }
step delete { DELETE FROM parent; }

session adder
step insert { BEGIN; INSERT INTO child VALUES (1); }
step commit { COMMIT; }
