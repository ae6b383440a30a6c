create table t (id int primary key, v text)
-- CREATE TABLE
insert into t values (1, 'a'), (2, 'b')
-- INSERT 0 2
select 0b11, 0o17, 0x_FF, 0xF_F, 0B1_0
-- ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4
-- 3 | 15 | 255 | 255 | 2
select 1_000.5_0, 1e1_0
-- ?column?:numeric | ?column?:numeric
-- 1000.50 | 10000000000
select $é$a$é$
-- ?column?:text
-- a
select btrim('xxaxx','x')
-- btrim:text
-- a
select 1 between 0 and 2 = true
-- ?column?:bool
-- t
select 1 in ((select 1))
-- ?column?:bool
-- t
select 1 = any((select 1))
-- ?column?:bool
-- t
select 2 in ((select id from t))
-- ?column?:bool
-- t
select exists((select 1))
-- exists:bool
-- t
select count(all id) from t
-- count:int8
-- 2
select 1 as "a", 2 name, 3 value
-- a:int4 | name:int4 | value:int4
-- 1 | 2 | 3
select id from t order by 1 fetch first (1) rows only
-- id:int4
-- 1
select id from t offset 1 rows fetch next 1 rows only
-- id:int4
-- 2
select min('a'::bytea), max(array[1])
-- min:bytea | max:_int4
-- \x61 | {1}
select 1::int8::xid
-- ERROR 42846: cannot cast type bigint to xid
select 1 isnull notnull
-- ?column?:bool
-- t
select -1::text
-- ERROR 42883: operator does not exist: - text
select 1 *-1
-- ?column?:int4
-- -1
select true and not false = false
-- ?column?:bool
-- f
select 1 = not true
-- ERROR 42883: operator does not exist: integer = boolean
select nullif(1,1) is unknown
-- ERROR 42804: argument of IS UNKNOWN must be type boolean, not type integer
select 1; ; select 2
-- ?column?:int4
-- 1
-- ?column?:int4
-- 2
select "t"."id" from "t"
-- id:int4
-- 1
-- 2
select id "x y" from t
-- x y:int4
-- 1
-- 2
select day from (select 1 as day) s
-- day:int4
-- 1
select 1 as over, 2 as filter
-- over:int4 | filter:int4
-- 1 | 2
select * from t as escape
-- id:int4 | v:text
-- 1 | a
-- 2 | b
select * from t t2 (a, b)
-- a:int4 | b:text
-- 1 | a
-- 2 | b
select 'abc'::name || 'x', length('a'::name)
-- ?column?:text | length:int4
-- abcx | 1
select '(0,1)'::tid > '(0,0)'
-- ?column?:bool
-- t
select 1::oid + 1
-- ERROR 42883: operator does not exist: oid + integer
select xmin <> 0 from t
-- ?column?:bool
-- t
-- t
select exists (select 1 / (id - id) from t), exists (select 1 / 0)
-- exists:bool | exists:bool
-- t | t
select exists (select id from t group by id having false), exists (select count(*) from t where false), exists (select from t limit 0)
-- exists:bool | exists:bool | exists:bool
-- f | t | f
select exists (select nothing from t)
-- ERROR 42703: column "nothing" does not exist
with c as (select * from t for update) select (select id from c limit 1), (select count(*) from c)
-- id:int4 | count:int8
-- 1 | 2
with c as (select * from t limit 1 for update) select exists (select from c)
-- exists:bool
-- t
select * from (select id, pg_try_advisory_xact_lock(id) as won from t) s where won
-- id:int4 | won:bool
-- 1 | t
-- 2 | t
select btrim('éaéb', 'bé'), btrim('xx', 'x'), btrim(' a ', '')
-- btrim:text | btrim:text | btrim:text
-- a |  |  a
select md5('a'::bytea), octet_length('ab'::bytea)
-- md5:text | octet_length:int4
-- 0cc175b9c0f1b6a831c399e269772661 | 2
select sqr(2)
-- ERROR 42883: function sqr(integer) does not exist
select 1 ### 2
-- ERROR 42883: operator does not exist: integer ### integer
select 1::integre
-- ERROR 42704: type "integre" does not exist
select 0b12
-- ERROR 42601: trailing junk after numeric literal at or near "0b12"
select 'a' 'b'
-- ERROR 42601: syntax error at or near "'b'"
