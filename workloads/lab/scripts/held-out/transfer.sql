\set a random(1, :rows / 2)
\set b random(:rows / 2 + 1, :rows)
BEGIN;
UPDATE tellers SET tbalance = tbalance - 1 WHERE tid = :a;
UPDATE tellers SET tbalance = tbalance + 1 WHERE tid = :b;
COMMIT;
