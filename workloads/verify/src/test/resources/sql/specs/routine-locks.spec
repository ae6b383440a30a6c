# Which rows a routine or a trigger has locked, and when it lets go of them.

setup
{
  CREATE TABLE job (id int PRIMARY KEY, n int NOT NULL DEFAULT 0);
  INSERT INTO job (id) SELECT generate_series(1, 12);
  CREATE TABLE guarded (id int PRIMARY KEY, n int);
  INSERT INTO guarded VALUES (1, 0), (2, 0);
  CREATE FUNCTION veto() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    RAISE NOTICE '% -> %', OLD, NEW;
    RETURN CASE WHEN NEW.n >= 0 THEN NEW END;
  END $$;
  CREATE TRIGGER veto BEFORE UPDATE ON guarded FOR EACH ROW EXECUTE FUNCTION veto();
  CREATE FUNCTION first_job() RETURNS int LANGUAGE plpgsql AS $$
  DECLARE picked int;
  BEGIN
    SELECT id INTO picked FROM job ORDER BY id FOR UPDATE;
    RETURN picked;
  END $$;
  CREATE FUNCTION leave_loop() RETURNS int LANGUAGE plpgsql AS $$
  DECLARE r record;
  BEGIN
    FOR r IN SELECT id FROM job ORDER BY id FOR UPDATE LOOP
      RETURN r.id;
    END LOOP;
  END $$;
  CREATE FUNCTION try_both(a int, b int) RETURNS text LANGUAGE plpgsql AS $$
  BEGIN
    UPDATE job SET n = n + 1 WHERE id = a;
    PERFORM FROM job WHERE id = b FOR UPDATE NOWAIT;
    RETURN 'both';
  EXCEPTION WHEN lock_not_available THEN
    RETURN SQLSTATE;
  END $$;
  CREATE FUNCTION wait_then_read() RETURNS int LANGUAGE plpgsql AS $$
  BEGIN
    PERFORM pg_advisory_xact_lock(1);
    RETURN (SELECT n FROM job WHERE id = 2);
  END $$;
  CREATE FUNCTION read_stable() RETURNS int LANGUAGE sql STABLE AS 'SELECT n FROM job WHERE id = 2';
  CREATE SEQUENCE ticket;
}
teardown
{
  DROP FUNCTION first_job, leave_loop, try_both, wait_then_read, read_stable;
  DROP TABLE job, guarded;
  DROP FUNCTION veto;
  DROP SEQUENCE ticket;
}

session a
setup          { BEGIN; }
step a_into    { SELECT first_job(); }
step a_loop    { SELECT leave_loop(); }
step a_two     { UPDATE job SET n = 5 WHERE id = 2; SELECT pg_advisory_xact_lock(1); }
step a_veto    { UPDATE guarded SET n = -1 WHERE id = 1; }
step a_samekey { UPDATE guarded SET id = id WHERE id = 1; }
step a_add     { UPDATE guarded SET n = n + 1 WHERE id = 1; }
step a_draw    { SAVEPOINT s; SELECT nextval('ticket'); ROLLBACK TO s; }
step a_commit  { COMMIT; }

session b
step b_begin   { BEGIN; }
step b_rr      { BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1; }
step b_try     { SELECT try_both(1, 2); }
step b_try_all { UPDATE job SET n = length(try_both(1, 2)) WHERE id IN (3, 4) RETURNING id, n; }
step b_read    { SELECT wait_then_read(), read_stable(); }
step b_add     { UPDATE guarded SET n = n + 10 WHERE id = 1 RETURNING n; }
step b_upsert  { INSERT INTO guarded VALUES (1, 0) ON CONFLICT (id) DO UPDATE SET n = guarded.n - 2 RETURNING n; }
step b_restart { ALTER SEQUENCE ticket RESTART; }
step b_commit  { COMMIT; }

session c
step c_free    { SELECT string_agg(id::text, ' ') FROM (SELECT id FROM job ORDER BY id FOR UPDATE SKIP LOCKED) s; }
step c_share   { SELECT id FROM guarded ORDER BY id FOR SHARE SKIP LOCKED; }
step c_key     { SELECT id FROM guarded ORDER BY id FOR KEY SHARE SKIP LOCKED; }

permutation a_into c_free a_commit
permutation a_loop c_free a_commit
permutation a_two b_begin b_try c_free b_try_all c_free a_commit b_try c_free b_commit
permutation a_two b_read a_commit
permutation a_two b_rr b_read a_commit b_commit
permutation a_veto c_share c_key a_commit
permutation a_samekey c_key a_commit
permutation a_add b_add a_commit
permutation a_add b_rr b_add a_commit b_commit
permutation a_add b_begin b_upsert a_commit c_share b_commit
permutation a_draw b_restart a_commit
