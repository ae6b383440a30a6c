\set tid random_zipfian(1, :rows, 1.3)
BEGIN;
UPDATE tellers SET tbalance = tbalance + 1 WHERE tid = :tid;
SELECT tbalance FROM tellers WHERE tid = :tid;
COMMIT;
