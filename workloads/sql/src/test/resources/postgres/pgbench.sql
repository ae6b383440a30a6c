/* What pgbench sends, at a smaller scale. */
drop table if exists pgbench_accounts, pgbench_branches, pgbench_history, pgbench_tellers
-- NOTICE: table "pgbench_accounts" does not exist, skipping
-- NOTICE: table "pgbench_branches" does not exist, skipping
-- NOTICE: table "pgbench_history" does not exist, skipping
-- NOTICE: table "pgbench_tellers" does not exist, skipping
-- DROP TABLE
create table pgbench_history(tid int,bid int,aid    int,delta int,mtime timestamp,filler char(22))
-- CREATE TABLE
create table pgbench_tellers(tid int not null,bid int,tbalance int,filler char(84)) with (fillfactor=100)
-- CREATE TABLE
create table pgbench_accounts(aid    int not null,bid int,abalance int,filler char(84)) partition by range (aid)
-- CREATE TABLE
create table pgbench_accounts_1 partition of pgbench_accounts for values from (minvalue) to (501) with (fillfactor=100)
-- CREATE TABLE
create unlogged table pgbench_accounts_2 partition of pgbench_accounts for values from (501) to (maxvalue) with (fillfactor=100)
-- CREATE TABLE
create table pgbench_branches(bid int not null,bbalance int,filler char(88)) with (fillfactor=100)
-- CREATE TABLE
begin
-- BEGIN
truncate table pgbench_accounts, pgbench_branches, pgbench_history, pgbench_tellers
-- TRUNCATE TABLE
insert into pgbench_branches(bid,bbalance) select bid, 0 from generate_series(1, 1) as bid
-- INSERT 0 1
insert into pgbench_tellers(tid,bid,tbalance) select tid, (tid - 1) / 10 + 1, 0 from generate_series(1, 10) as tid
-- INSERT 0 10
insert into pgbench_accounts(aid,bid,abalance,filler) select aid, (aid - 1) / 100000 + 1, 0, '' from generate_series(1, 1000) as aid
-- INSERT 0 1000
commit
-- COMMIT
SELECT relkind FROM pg_catalog.pg_class WHERE oid='pgbench_accounts'::pg_catalog.regclass
-- relkind:char
-- p
vacuum analyze pgbench_accounts
-- VACUUM
alter table pgbench_branches add primary key (bid)
-- ALTER TABLE
alter table pgbench_tellers add primary key (tid)
-- ALTER TABLE
alter table pgbench_accounts add primary key (aid)
-- ALTER TABLE
alter table pgbench_tellers add constraint pgbench_tellers_bid_fkey foreign key (bid) references pgbench_branches
-- ALTER TABLE
alter table pgbench_accounts add constraint pgbench_accounts_bid_fkey foreign key (bid) references pgbench_branches
-- ALTER TABLE
alter table pgbench_history add constraint pgbench_history_aid_fkey foreign key (aid) references pgbench_accounts
-- ALTER TABLE
select count(*) from pgbench_branches
-- count:int8
-- 1
BEGIN;
-- BEGIN
UPDATE pgbench_accounts SET abalance = abalance + -9 WHERE aid = 598;
-- UPDATE 1
SELECT abalance FROM pgbench_accounts WHERE aid = 598;
-- abalance:int4
-- -9
UPDATE pgbench_tellers SET tbalance = tbalance + -9 WHERE tid = 3;
-- UPDATE 1
UPDATE pgbench_branches SET bbalance = bbalance + -9 WHERE bid = 1;
-- UPDATE 1
INSERT INTO pgbench_history (tid, bid, aid, delta, mtime) VALUES (3, 1, 598, -9, CURRENT_TIMESTAMP);
-- INSERT 0 1
END;
-- COMMIT
select (select sum(abalance) from pgbench_accounts) = (select sum(delta) from pgbench_history) as agree
-- agree:bool
-- t
select pg_relation_size('pgbench_accounts_1')
-- pg_relation_size:int8
-- 73728
truncate pgbench_history
-- TRUNCATE TABLE
