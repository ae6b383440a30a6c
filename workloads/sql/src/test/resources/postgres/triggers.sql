create table t (id int primary key, n int, twice int generated always as (n * 2) stored)
-- CREATE TABLE
create function say() returns trigger language plpgsql as $$ begin raise notice '% % % % on %: % -> % %', tg_name, tg_when, tg_level, tg_op, tg_table_name, old, new, tg_argv[0]; return coalesce(new, old); end $$
-- CREATE FUNCTION
create trigger b before insert or update or delete on t for each row execute function say('x')
-- CREATE TRIGGER
create trigger a after insert or update or delete on t for each row execute procedure say()
-- CREATE TRIGGER
create trigger bs before insert or update or delete or truncate on t execute function say()
-- CREATE TRIGGER
create trigger "as" after insert or update or delete or truncate on t for each statement execute function say()
-- CREATE TRIGGER
create trigger a after insert on t execute function say()
-- ERROR 42710: trigger "a" for relation "t" already exists
select say()
-- ERROR 0A000: trigger functions can only be called as triggers
insert into t values (1, 1), (2, 2) returning *
-- NOTICE: bs BEFORE STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- NOTICE: b BEFORE ROW INSERT on t: <NULL> -> (1,1,) x
-- NOTICE: b BEFORE ROW INSERT on t: <NULL> -> (2,2,) x
-- NOTICE: a AFTER ROW INSERT on t: <NULL> -> (1,1,2) <NULL>
-- NOTICE: a AFTER ROW INSERT on t: <NULL> -> (2,2,4) <NULL>
-- NOTICE: as AFTER STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- id:int4 | n:int4 | twice:int4
-- 1 | 1 | 2
-- 2 | 2 | 4
-- INSERT 0 2
insert into t values (3, 3, 3)
-- ERROR 428C9: cannot insert a non-DEFAULT value into column "twice"
update t set twice = 1
-- ERROR 428C9: column "twice" can only be updated to DEFAULT
insert into t values (1, 5) on conflict (id) do update set n = excluded.n + excluded.twice returning *
-- NOTICE: bs BEFORE STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- NOTICE: bs BEFORE STATEMENT UPDATE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: b BEFORE ROW INSERT on t: <NULL> -> (1,5,) x
-- NOTICE: b BEFORE ROW UPDATE on t: (1,1,2) -> (1,15,) x
-- NOTICE: a AFTER ROW UPDATE on t: (1,1,2) -> (1,15,30) <NULL>
-- NOTICE: as AFTER STATEMENT UPDATE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: as AFTER STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- id:int4 | n:int4 | twice:int4
-- 1 | 15 | 30
-- INSERT 0 1
delete from t where false
-- NOTICE: bs BEFORE STATEMENT DELETE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: as AFTER STATEMENT DELETE on t: <NULL> -> <NULL> <NULL>
-- DELETE 0
merge into t using (values (1), (2), (3)) s (id) on t.id = s.id when matched and t.id = 1 then delete when matched then update set n = 0 when not matched then insert values (s.id, 7)
-- NOTICE: bs BEFORE STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- NOTICE: bs BEFORE STATEMENT UPDATE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: bs BEFORE STATEMENT DELETE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: b BEFORE ROW DELETE on t: (1,15,30) -> <NULL> x
-- NOTICE: b BEFORE ROW UPDATE on t: (2,2,4) -> (2,0,) x
-- NOTICE: b BEFORE ROW INSERT on t: <NULL> -> (3,7,) x
-- NOTICE: a AFTER ROW DELETE on t: (1,15,30) -> <NULL> <NULL>
-- NOTICE: a AFTER ROW UPDATE on t: (2,2,4) -> (2,0,0) <NULL>
-- NOTICE: a AFTER ROW INSERT on t: <NULL> -> (3,7,14) <NULL>
-- NOTICE: as AFTER STATEMENT DELETE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: as AFTER STATEMENT UPDATE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: as AFTER STATEMENT INSERT on t: <NULL> -> <NULL> <NULL>
-- MERGE 3
truncate t
-- NOTICE: bs BEFORE STATEMENT TRUNCATE on t: <NULL> -> <NULL> <NULL>
-- NOTICE: as AFTER STATEMENT TRUNCATE on t: <NULL> -> <NULL> <NULL>
-- TRUNCATE TABLE
alter table t disable trigger bs
-- ALTER TABLE
drop trigger "as" on t
-- DROP TRIGGER
drop trigger if exists "as" on t
-- NOTICE: trigger "as" for relation "t" does not exist, skipping
-- DROP TRIGGER
drop trigger "as" on t
-- ERROR 42704: trigger "as" for table "t" does not exist
drop function say
-- ERROR 2BP01: cannot drop function say() because other objects depend on it
drop trigger a on t; drop trigger b on t
-- DROP TRIGGER
-- DROP TRIGGER
create function clamp() returns trigger language plpgsql as $$ begin if new.n < 0 then return null; end if; new.n := least(new.n, 10); return new; end $$
-- CREATE FUNCTION
create trigger clamp before insert or update of n on t for each row execute function clamp()
-- CREATE TRIGGER
create trigger changed after update on t for each row when (old.* is distinct from new.* and new.n > 1) execute function say()
-- CREATE TRIGGER
create trigger bad after insert on t for each row when (old.n > 1) execute function say()
-- ERROR 42P17: INSERT trigger's WHEN condition cannot reference OLD values
insert into t values (1, -1), (2, 50), (3, 3) returning *
-- id:int4 | n:int4 | twice:int4
-- 2 | 10 | 20
-- 3 | 3 | 6
-- INSERT 0 2
update t set n = n - 5 returning *
-- NOTICE: changed AFTER ROW UPDATE on t: (2,10,20) -> (2,5,10) <NULL>
-- id:int4 | n:int4 | twice:int4
-- 2 | 5 | 10
-- UPDATE 1
update t set n = n
-- UPDATE 2
update t set id = id + 10 where id = 3
-- NOTICE: changed AFTER ROW UPDATE on t: (3,3,6) -> (13,3,6) <NULL>
-- UPDATE 1
create table audit (id int, n int, twice int)
-- CREATE TABLE
create function keep() returns trigger language plpgsql as $$ begin insert into audit select old.*; raise notice '% left', (select count(*) from t); return null; end $$
-- CREATE FUNCTION
create trigger keep after delete on t for each row execute function keep()
-- CREATE TRIGGER
delete from t
-- NOTICE: 0 left
-- NOTICE: 0 left
-- DELETE 2
select * from audit order by id
-- id:int4 | n:int4 | twice:int4
-- 2 | 5 | 10
-- 13 | 3 | 6
create function meddle() returns trigger language plpgsql as $$ begin update audit set n = 0 where id <> old.id and n <> 0 and new.n <> 0; return new; end $$
-- CREATE FUNCTION
create trigger meddle before update on audit for each row execute function meddle()
-- CREATE TRIGGER
update audit set n = 9
-- ERROR 27000: tuple to be updated was already modified by an operation triggered by the current command
create function misshapen() returns trigger language plpgsql as $$ begin return row(1); end $$
-- CREATE FUNCTION
create or replace trigger meddle before update on audit for each row execute function misshapen()
-- CREATE TRIGGER
update audit set n = 9
-- ERROR 42804: returned row structure does not match the structure of the triggering table
create table entry (batch int, amount int)
-- CREATE TABLE
create function balanced() returns trigger language plpgsql as $$ begin if (select sum(amount) from entry where batch = new.batch) <> 0 then raise exception 'batch % is off', new.batch; end if; return null; end $$
-- CREATE FUNCTION
create constraint trigger balanced after insert on entry deferrable initially deferred for each row execute function balanced()
-- CREATE TRIGGER
begin; insert into entry values (1, 5); insert into entry values (1, -5); commit
-- BEGIN
-- INSERT 0 1
-- INSERT 0 1
-- COMMIT
begin; insert into entry values (2, 5); select count(*) from entry; commit
-- BEGIN
-- INSERT 0 1
-- count:int8
-- 3
-- ERROR P0001: batch 2 is off
begin; insert into entry values (2, 5); set constraints all immediate
-- BEGIN
-- INSERT 0 1
-- ERROR P0001: batch 2 is off
rollback
-- ROLLBACK
create table parent (id int primary key); create table child (id int references parent on delete cascade)
-- CREATE TABLE
-- CREATE TABLE
insert into parent values (1), (2); insert into child values (1), (2)
-- INSERT 0 2
-- INSERT 0 2
create trigger p after delete on parent for each row execute function say(); create trigger c after delete on child for each row execute function say(); create trigger cb before delete on child for each row execute function say()
-- CREATE TRIGGER
-- CREATE TRIGGER
-- CREATE TRIGGER
delete from parent
-- NOTICE: cb BEFORE ROW DELETE on child: (1) -> <NULL> <NULL>
-- NOTICE: p AFTER ROW DELETE on parent: (1) -> <NULL> <NULL>
-- NOTICE: cb BEFORE ROW DELETE on child: (2) -> <NULL> <NULL>
-- NOTICE: p AFTER ROW DELETE on parent: (2) -> <NULL> <NULL>
-- NOTICE: c AFTER ROW DELETE on child: (1) -> <NULL> <NULL>
-- NOTICE: c AFTER ROW DELETE on child: (2) -> <NULL> <NULL>
-- DELETE 2
create table p (k int, v text) partition by list (k); create table p1 partition of p for values in (1); create table p2 (v text, k int); alter table p attach partition p2 for values in (2)
-- CREATE TABLE
-- CREATE TABLE
-- CREATE TABLE
-- ALTER TABLE
create trigger b before insert or update or delete on p for each row execute function say(); create trigger a after insert or update or delete on p for each row execute function say()
-- CREATE TRIGGER
-- CREATE TRIGGER
insert into p values (1, 'a')
-- NOTICE: b BEFORE ROW INSERT on p1: <NULL> -> (1,a) <NULL>
-- NOTICE: a AFTER ROW INSERT on p1: <NULL> -> (1,a) <NULL>
-- INSERT 0 1
update p set k = 2 returning *
-- NOTICE: b BEFORE ROW UPDATE on p1: (1,a) -> (2,a) <NULL>
-- NOTICE: b BEFORE ROW DELETE on p1: (1,a) -> <NULL> <NULL>
-- NOTICE: b BEFORE ROW INSERT on p2: <NULL> -> (a,2) <NULL>
-- NOTICE: a AFTER ROW DELETE on p1: (1,a) -> <NULL> <NULL>
-- NOTICE: a AFTER ROW INSERT on p2: <NULL> -> (a,2) <NULL>
-- k:int4 | v:text
-- 2 | a
-- UPDATE 1
create function stray() returns trigger language plpgsql as $$ begin new.k := 2; return new; end $$
-- CREATE FUNCTION
create trigger stray before insert on p1 for each row execute function stray()
-- CREATE TRIGGER
insert into p values (1, 'b')
-- NOTICE: b BEFORE ROW INSERT on p1: <NULL> -> (1,b) <NULL>
-- ERROR 23514: new row for relation "p1" violates partition constraint
drop function stray cascade
-- NOTICE: drop cascades to trigger stray on table p1
-- DROP FUNCTION
create function announce() returns trigger language plpgsql as $$ begin raise notice '% % on %', tg_when, tg_op, tg_table_name; return null; end $$
-- CREATE FUNCTION
create table elder (id int primary key)
-- CREATE TABLE
create table younger (id int primary key, elder int references elder on delete cascade, sibling int references younger on delete cascade)
-- CREATE TABLE
create trigger b before update or delete on younger execute function announce()
-- CREATE TRIGGER
create trigger a after update or delete on younger execute function announce()
-- CREATE TRIGGER
insert into elder values (1), (2), (3); insert into younger values (1, 1), (2, 2), (3, 3)
-- INSERT 0 3
-- INSERT 0 3
with x as (update younger set sibling = null where id = 1) update younger set sibling = null where id = 2
-- NOTICE: BEFORE UPDATE on younger
-- NOTICE: AFTER UPDATE on younger
-- UPDATE 1
with x as (delete from younger where id = 0) update younger set sibling = null where id = 2
-- NOTICE: BEFORE UPDATE on younger
-- NOTICE: BEFORE DELETE on younger
-- NOTICE: AFTER UPDATE on younger
-- NOTICE: AFTER DELETE on younger
-- UPDATE 1
begin; delete from elder; rollback
-- NOTICE: BEFORE DELETE on younger
-- NOTICE: AFTER DELETE on younger
-- BEGIN
-- DELETE 3
-- ROLLBACK
begin; update younger set sibling = id - 1 where id > 1; delete from younger where id = 1; rollback
-- NOTICE: BEFORE UPDATE on younger
-- NOTICE: AFTER UPDATE on younger
-- NOTICE: BEFORE DELETE on younger
-- NOTICE: AFTER DELETE on younger
-- BEGIN
-- UPDATE 2
-- DELETE 1
-- ROLLBACK
do $$ begin update younger set sibling = null; update younger set sibling = null; end $$
-- NOTICE: BEFORE UPDATE on younger
-- NOTICE: AFTER UPDATE on younger
-- NOTICE: BEFORE UPDATE on younger
-- NOTICE: AFTER UPDATE on younger
-- DO
create function pass_on() returns trigger language plpgsql as $$ begin return new; end $$
-- CREATE FUNCTION
create table doubled (id int, n int, twice int generated always as (id * 2) stored unique)
-- CREATE TABLE
insert into doubled values (1, 0)
-- INSERT 0 1
create trigger watch after update of twice on doubled for each row execute function announce()
-- CREATE TRIGGER
update doubled set n = 1
-- UPDATE 1
create trigger keep before update on doubled for each row execute function pass_on()
-- CREATE TRIGGER
update doubled set n = 2
-- NOTICE: AFTER UPDATE on doubled
-- UPDATE 1
alter table doubled disable trigger keep
-- ALTER TABLE
update doubled set n = 3
-- NOTICE: AFTER UPDATE on doubled
-- UPDATE 1
