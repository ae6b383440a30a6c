create table t (id int primary key, n int not null default 0, note text)
-- CREATE TABLE
insert into t (id) select generate_series(1, 3)
-- INSERT 0 3
create function add(a int, b int default 10) returns int language sql immutable as 'select a + $2'
-- CREATE FUNCTION
select add(1, 2), add(1), add(b => 5, a => 1), public.add(2)
-- add:int4 | add:int4 | add:int4 | add:int4
-- 3 | 11 | 6 | 12
select add('x', 1, 2)
-- ERROR 42883: function add(unknown, integer, integer) does not exist
create function add(a int, b int) returns int language sql as 'select 1'
-- ERROR 42723: function "add" already exists with same argument types
create or replace function add(a int, b int default 10) returns text language sql as 'select 1'
-- ERROR 42P13: cannot change return type of existing function
create function wrong() returns int language sql as 'select now()'
-- ERROR 42P13: return type mismatch in function declared to return integer
create function wrong() returns int language sql as 'select 1 from nowhere'
-- ERROR 42P01: relation "nowhere" does not exist
create function twice(x anyelement) returns anyarray language sql as 'select array[x, x]'; create function one() returns int return 1; select one()
-- CREATE FUNCTION
-- CREATE FUNCTION
-- one:int4
-- 1
select twice(1.5), twice('a'::text)
-- twice:_numeric | twice:_text
-- {1.5,1.5} | {a,a}
select twice('a')
-- ERROR 42804: could not determine polymorphic type because input has type unknown
create function bump(id int) returns t language sql as $$ update t set n = n + 1 where t.id = bump.id returning * $$
-- CREATE FUNCTION
select bump(1)::text, (bump(2)).n, bump(9) is null
-- bump:text | n:int4 | ?column?:bool
-- (1,1,) | 1 | t
select * from bump(1)
-- id:int4 | n:int4 | note:text
-- 1 | 2 | NULL
create function rows_above(k int) returns table (id int, doubled bigint) language sql stable as $$ select id, 2 * n from t where id > k order by id $$
-- CREATE FUNCTION
select * from rows_above(1)
-- id:int4 | doubled:int8
-- 2 | 2
-- 3 | 0
select rows_above(2)
-- rows_above:record
-- (3,0)
select t.id, r.id from t, rows_above(t.id) r order by 1, 2
-- id:int4 | id:int4
-- 1 | 2
-- 1 | 3
-- 2 | 3
create function sneaky() returns void language sql stable as 'update t set n = 0'
-- CREATE FUNCTION
select sneaky()
-- ERROR 0A000: UPDATE is not allowed in a non-volatile function
create function seen() returns bigint language sql volatile as 'select sum(n) from t'
-- CREATE FUNCTION
create function seen_stable() returns bigint language sql stable as 'select sum(n) from t'
-- CREATE FUNCTION
update t set n = n + 1 returning id, seen(), seen_stable()
-- id:int4 | seen:int8 | seen_stable:int8
-- 3 | 4 | 3
-- 2 | 5 | 3
-- 1 | 6 | 3
-- UPDATE 3
create function fact(n int) returns numeric language plpgsql strict as $$ begin if n <= 1 then return 1; end if; return n * fact(n - 1); end $$
-- CREATE FUNCTION
select fact(20), fact(null)
-- fact:numeric | fact:numeric
-- 2432902008176640000 | NULL
create function forever(n int) returns int language plpgsql as $$ begin return forever(n + 1); end $$
-- CREATE FUNCTION
select forever(1)
-- ERROR 54001: stack depth limit exceeded
create function falls() returns int language plpgsql as $$ begin null; end $$
-- CREATE FUNCTION
select falls()
-- ERROR 2F005: control reached end of function without RETURN
create function split(x int, out lo int, out hi int) language plpgsql as $$ begin lo := x % 10; hi = x / 10; end $$
-- CREATE FUNCTION
select split(42), (split(42)).hi, s.* from split(17) s
-- split:record | hi:int4 | lo:int4 | hi:int4
-- (2,4) | 4 | 7 | 1
create function evens(top int) returns setof int language plpgsql as $$ begin for i in reverse top..1 by 2 loop return next i; end loop; return query select 0; return query execute 'select $1' using -1; end $$
-- CREATE FUNCTION
select * from evens(4)
-- evens:int4
-- 4
-- 2
-- 0
-- -1
create function listed() returns table (k int, v text) language plpgsql as $$ begin for k, v in select id, 'r' || id from t order by id loop continue when k = 2; return next; end loop; end $$
-- CREATE FUNCTION
select * from listed()
-- k:int4 | v:text
-- 1 | r1
-- 3 | r3
create function mistyped() returns setof int language plpgsql as $$ begin return query select 1::bigint; end $$
-- CREATE FUNCTION
select mistyped()
-- ERROR 42804: structure of query does not match function result type
do $$ declare a int := 1; b constant text default 'x'; c t.n%type = 2.6; r t%rowtype; q record; begin r.id := 7; select * into q from t where id = 1; raise notice '% % % % % %% %', a, b, c, r, q.id, null; end $$
-- NOTICE: 1 x 3 (7,,) 1 % <NULL>
-- DO
do $$ declare n int := 1; begin perform from t where n = 1; end $$
-- ERROR 42702: column reference "n" is ambiguous
do $$ #variable_conflict use_column declare n int := -1; begin perform from t where n > 0; raise notice '%', found; end $$
-- NOTICE: t
-- DO
do $$ <<top>> declare n int := 1; begin declare n int := 2; begin raise notice '% %', n, top.n; top.n := 5; exit top when n > 2; end; raise warning 'n=%', n; end top $$
-- NOTICE: 2 1
-- WARNING: n=5
-- DO
do $$ declare i int := 0; s text := ''; begin <<a>> while i < 5 loop i := i + 1; loop continue a when i = 2; exit a when i = 4; s := s || i; exit; end loop; end loop; raise info '%', s; end $$
-- INFO: 13
-- DO
do $$ declare x int; a int[] := '{5,6}'; begin a[4] := 8; foreach x in array a loop case x when 5, 6 then raise notice 'low %', x; else raise notice 'other %', x; end case; end loop; end $$
-- NOTICE: low 5
-- NOTICE: low 6
-- NOTICE: other <NULL>
-- NOTICE: other 8
-- DO
do $$ begin case when false then null; end case; end $$
-- ERROR 20000: case not found
do $$ declare x int; k bigint; begin select id into x from t where false; raise notice '% %', x, found; update t set note = 'a' where id < 3; get diagnostics k = row_count; raise notice '% %', k, found; end $$
-- NOTICE: <NULL> f
-- NOTICE: 2 t
-- DO
do $$ declare x int; begin select id into strict x from t; end $$
-- ERROR P0003: query returned more than one row
do $$ declare x int; begin select id into strict x from t where false; end $$
-- ERROR P0002: query returned no rows
do $$ declare x int; begin update t set n = n returning id into x; end $$
-- ERROR P0003: query returned more than one row
do $$ begin select 1; end $$
-- ERROR 42601: query has no destination for result data
do $$ declare r record; begin raise notice '%', r.a; end $$
-- ERROR 55000: record "r" is not assigned yet
do $$ declare r record; begin select 1 as a into r; raise notice '%', r.b; end $$
-- ERROR 42703: record "r" has no field "b"
do $$ declare x int not null := 1; begin x := null; end $$
-- ERROR 22004: null value cannot be assigned to variable "x" declared NOT NULL
do $$ declare x int; begin x := 'a'; end $$
-- ERROR 22P02: invalid input syntax for type integer: "a"
do $$ begin y := 1; end $$
-- ERROR 42601: "y" is not a known variable
do $$ begin if true then null; end; $$
-- ERROR 42601: syntax error at or near ";"
do $$ begin raise notice '% %', 1; end $$
-- ERROR 42601: too few parameters specified for RAISE
do $$ begin assert 1 = 2, 'one is ' || 1; exception when others then null; end $$
-- ERROR P0004: one is 1
do $$ begin raise exception 'no %', 'way' using errcode = 'unique_violation', detail = 'd'; end $$
-- ERROR 23505: no way
do $$ begin raise division_by_zero; end $$
-- ERROR 22012: division_by_zero
do $$ declare d text; begin raise sqlstate 'AB123' using message = 'm', detail = 'why'; exception when sqlstate 'AB000' then get stacked diagnostics d = pg_exception_detail; raise notice '% % %', sqlstate, sqlerrm, d; raise; end $$
-- NOTICE: AB123 m why
-- ERROR AB123: m
do $$ declare v int := 0; begin update t set note = 'kept' where id = 1; begin v := 1; update t set note = 'lost' where id = 2; insert into t (id) values (1); exception when check_violation or unique_violation then raise notice '% %', v, sqlerrm; end; end $$
-- NOTICE: 1 duplicate key value violates unique constraint "t_pkey"
-- DO
select id, note from t order by id
-- id:int4 | note:text
-- 1 | kept
-- 2 | a
-- 3 | NULL
create function safe(x int) returns int language plpgsql as $$ begin update t set note = (10 / x)::text where id = 3; return x; exception when data_exception then return -1; end $$
-- CREATE FUNCTION
update t set n = safe(id - 1) where id < 3 returning id, n
-- id:int4 | n:int4
-- 1 | -1
-- 2 | 1
-- UPDATE 2
select id, n, note from t order by id
-- id:int4 | n:int4 | note:text
-- 1 | -1 | kept
-- 2 | 1 | a
-- 3 | 1 | 10
do $$ declare r record; begin for r in select id from t order by id for update loop update t set n = 100 + r.id where id = r.id; end loop; for r in delete from t where id = 3 returning * loop raise notice '%', r; end loop; end $$
-- NOTICE: (3,103,10)
-- DO
do $$ declare c bigint; begin execute format('create table %I (a int); insert into %1$I values (1), (2)', 'Made'); execute 'select count(*) from "Made" where a > $1' into c using 1; lock table t; set local lock_timeout = '1s'; raise notice '% %', c, current_setting('lock_timeout'); end $$
-- NOTICE: 1 1s
-- DO
create function tuned() returns text language sql set lock_timeout = '2s' as $$ select current_setting('lock_timeout') $$
-- CREATE FUNCTION
select tuned(), current_setting('lock_timeout')
-- tuned:text | current_setting:text
-- 2s | 0
create procedure batches(k int, inout done int default 0) language plpgsql as $$ begin for i in 1..k loop insert into t (id) values (10 + i); if i % 2 = 0 then commit; done := done + 1; else rollback; end if; end loop; end $$
-- CREATE PROCEDURE
call batches(4)
-- done:int4
-- 2
-- CALL
select id from t where id > 10 order by id
-- id:int4
-- 12
-- 14
begin; call batches(1)
-- BEGIN
-- ERROR 2D000: invalid transaction termination
rollback
-- ROLLBACK
select batches(1)
-- ERROR 42809: batches(integer) is a procedure
call add(1)
-- ERROR 42809: add(integer) is not a procedure
do $$ declare r record; begin for r in select id from t where id > 10 loop delete from t where id = r.id; commit; end loop; end $$
-- DO
do $$ begin commit; exception when no_data_found then null; end $$
-- ERROR 2D000: cannot commit while a subtransaction is active
begin read only; select bump(1)
-- BEGIN
-- ERROR 25006: cannot execute UPDATE in a read-only transaction
rollback
-- ROLLBACK
drop table t
-- ERROR 2BP01: cannot drop table t because other objects depend on it
drop function bump, add(int, int)
-- DROP FUNCTION
drop function if exists add(text), nothing
-- NOTICE: function add(text) does not exist, skipping
-- NOTICE: function nothing() does not exist, skipping
-- DROP FUNCTION
drop function nothing
-- ERROR 42883: could not find a function named "nothing"
drop procedure batches
-- DROP PROCEDURE
