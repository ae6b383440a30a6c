create table t (id int primary key, x text)
-- CREATE TABLE
insert into t values (1, 'A'), (2, 'b'), (3, null)
-- INSERT 0 3
create function twice(x int) returns bigint language sql as 'select x + x'
-- CREATE FUNCTION
create function first_of(anyelement, anyelement) returns anyelement language sql as 'select coalesce($1, $2)'
-- CREATE FUNCTION
create function ignores(x int) returns int strict language sql as 'select 1'
-- CREATE FUNCTION
create function fact(n int) returns int language sql as 'select case when n < 2 then 1 else n * fact(n - 1) end'
-- CREATE FUNCTION
create function counted(x int) returns bigint language sql as 'select count(*) + x'
-- CREATE FUNCTION
create function upto(id int) returns table (n bigint, x text) stable language sql as 'select t.id, x from t where t.id <= upto.id order by 1 desc limit 2'
-- CREATE FUNCTION
create function one(int) returns setof int stable language sql as 'select 1 from t where exists (select from t u where u.id = $1 + t.id)'
-- CREATE FUNCTION
create sequence s
-- CREATE SEQUENCE
select twice(id), first_of(x, 'none'), ignores(nullif(id, 2)), fact(id + 2), counted(id) from t order by id
-- twice:int8 | first_of:text | ignores:int4 | fact:int4 | counted:int8
-- 2 | A | 1 | 6 | 2
-- 4 | b | NULL | 24 | 3
-- 6 | none | 1 | 120 | 4
select twice(nextval('s')::int), currval('s')
-- twice:int8 | currval:int8
-- 2 | 1
select twice(id % 2), count(*) from t group by twice(id % 2) order by 1
-- twice:int8 | count:int8
-- 0 | 1
-- 2 | 2
select t.id, u.* from t left join upto(t.id - 1) u on true order by 1, 2
-- id:int4 | n:int8 | x:text
-- 1 | NULL | NULL
-- 2 | 1 | A
-- 3 | 1 | A
-- 3 | 2 | b
select id, one from t left join one(id) on true order by 1
-- id:int4 | one:int4
-- 1 | 1
-- 1 | 1
-- 2 | 1
-- 3 | NULL
select id, (select count(*) from one(id)) from t order by 1
-- id:int4 | count:int8
-- 1 | 2
-- 2 | 1
-- 3 | 0
prepare p (int, int) as select twice($2), * from upto($1)
-- PREPARE
execute p (1, 5)
-- twice:int8 | n:int8 | x:text
-- 10 | 1 | A
create view v as select twice(3), * from one(2)
-- CREATE VIEW
create or replace function twice(x int) returns bigint language sql as 'select x * 20'
-- CREATE FUNCTION
select * from v
-- twice:int8 | one:int4
-- 60 | 1
select id from t where ctid in ('(0,3)', '(0,1)', '(0,3)', '(0,0)', '(0,900)', '(70,1)', null)
-- id:int4
-- 1
-- 3
select id from t where ctid = '(0,2)' and x = 'b'
-- id:int4
-- 2
create function folded(x text) returns text immutable strict language sql as 'select lower(x) || upper(x)'
-- CREATE FUNCTION
create function glued(x text) returns text strict language sql as 'select concat(x, 1)'
-- CREATE FUNCTION
create function longer(a int[]) returns int[] strict language sql as 'select a || 1'
-- CREATE FUNCTION
create function defaulted(x text) returns text strict language sql as 'select first_of(x, x::text || 1)'
-- CREATE FUNCTION
create function next_up(x bigint) returns bigint immutable language sql as 'select x + 1'
-- CREATE FUNCTION
select folded(x), glued(x), longer(case when id < 3 then array[id] end), defaulted(x) from t order by id
-- folded:text | glued:text | longer:_int4 | defaulted:text
-- aA | A1 | {1,1} | A
-- bB | b1 | {2,1} | b
-- NULL | NULL | NULL | NULL
select next_up(nextval('s')), next_up((select max(id) from t u where u.id < t.id)) from t order by id
-- next_up:int8 | next_up:int8
-- 3 | NULL
-- 4 | 2
-- 5 | 3
