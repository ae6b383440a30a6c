# The lock that a BEFORE trigger takes shows in who waits, and in what a waiter then finds.

setup
{
  CREATE TABLE part (id int PRIMARY KEY, stock int);
  CREATE TABLE coded (id int, stock int, code int GENERATED ALWAYS AS (id * 2) STORED UNIQUE);
  INSERT INTO part VALUES (1, 0);
  INSERT INTO coded VALUES (1, 0);
  CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NULL; END $$;
  CREATE FUNCTION allow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RETURN NEW; END $$;
  CREATE TRIGGER dormant BEFORE UPDATE OR DELETE ON part FOR EACH ROW EXECUTE FUNCTION refuse();
  ALTER TABLE part DISABLE TRIGGER dormant;
  CREATE TRIGGER awake BEFORE UPDATE ON coded FOR EACH ROW EXECUTE FUNCTION allow();
}

teardown
{
  DROP TABLE part, coded;
  DROP FUNCTION refuse, allow;
}

session sharer
setup { BEGIN; }
step share_part { SELECT id FROM part FOR KEY SHARE; }
step share_coded { SELECT id FROM coded FOR KEY SHARE; }
step done { COMMIT; }

session writer
step same_key { UPDATE part SET id = id RETURNING *; }
step other_column { UPDATE part SET stock = 1 RETURNING *; }
step remove { DELETE FROM part RETURNING *; }
step restock { UPDATE coded SET stock = 1 RETURNING *; }

# A disabled trigger still has the row locked, and naming the key makes that FOR UPDATE.
permutation share_part same_key done
permutation share_part other_column done
permutation share_part remove done

# The trigger could change what the unique column is generated from.
permutation share_coded restock done
