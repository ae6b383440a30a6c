create table t (id serial primary key, name varchar(3) not null default 'x', n int check (n >= 0), code char(3) unique)
-- CREATE TABLE
insert into t default values returning *
-- id:int4 | name:varchar | n:int4 | code:bpchar
-- 1 | x | NULL | NULL
-- INSERT 0 1
insert into t (name) values ('a'), (default) returning id, name
-- id:int4 | name:varchar
-- 2 | a
-- 3 | x
-- INSERT 0 2
insert into t values (10)
-- INSERT 0 1
insert into t values (default, 'abc  ', 1.6, 'k') returning *, ctid
-- id:int4 | name:varchar | n:int4 | code:bpchar | ctid:tid
-- 4 | abc | 2 | k   | (0,5)
-- INSERT 0 1
insert into t (name) values ('abcd')
-- ERROR 22001: value too long for type character varying(3)
insert into t (name) values (null)
-- ERROR 23502: null value in column "name" of relation "t" violates not-null constraint
insert into t (n) values (-1)
-- ERROR 23514: new row for relation "t" violates check constraint "t_n_check"
insert into t (code) values ('k  ')
-- ERROR 23505: duplicate key value violates unique constraint "t_code_key"
insert into t values (1)
-- ERROR 23505: duplicate key value violates unique constraint "t_pkey"
insert into t (n) values (true)
-- ERROR 42804: column "n" is of type integer but expression is of type boolean
insert into t (n) values ('x')
-- ERROR 22P02: invalid input syntax for type integer: "x"
insert into t (n) values (3000000000)
-- ERROR 22003: integer out of range
insert into t (n, n) values (1, 1)
-- ERROR 42701: column "n" specified more than once
insert into t (nosuch) values (1)
-- ERROR 42703: column "nosuch" of relation "t" does not exist
insert into t (n) values (1, 2)
-- ERROR 42601: INSERT has more expressions than target columns
insert into t (n, code) values (1)
-- ERROR 42601: INSERT has more target columns than expressions
insert into t (n) values (id)
-- ERROR 42703: column "id" does not exist
insert into t (id, n) select 20, '7' returning n
-- n:int4
-- 7
-- INSERT 0 1
insert into t (id, name) select id + 100, 5 from t where id < 3 returning id, name
-- id:int4 | name:varchar
-- 101 | 5
-- 102 | 5
-- INSERT 0 2
insert into t (id) select 1, 2
-- ERROR 42601: INSERT has more expressions than target columns
insert into t (id) values (30), (31) limit 1
-- INSERT 0 1
update t set n = coalesce(n, 0) + 1 where id < 3 returning id, n
-- id:int4 | n:int4
-- 1 | 1
-- 2 | 1
-- UPDATE 2
update t x set name = default, n = x.n * 2 where x.id = 2 returning x.*
-- id:int4 | name:varchar | n:int4 | code:bpchar
-- 2 | x | 2 | NULL
-- UPDATE 1
update t set (n, name) = (id, n) where id = 2 returning *
-- id:int4 | name:varchar | n:int4 | code:bpchar
-- 2 | 2 | 2 | NULL
-- UPDATE 1
update t set n = 1, n = 2
-- ERROR 42601: multiple assignments to same column "n"
update t set nosuch = 1
-- ERROR 42703: column "nosuch" of relation "t" does not exist
update t set ctid = ctid
-- ERROR 0A000: cannot assign to system column "ctid"
update t set n = -n
-- ERROR 23514: new row for relation "t" violates check constraint "t_n_check"
update t set name = null
-- ERROR 23502: null value in column "name" of relation "t" violates not-null constraint
update t set id = id + 1
-- ERROR 23505: duplicate key value violates unique constraint "t_pkey"
update t set n = 1 / 0 where false
-- ERROR 22012: division by zero
update t set n = count(*)
-- ERROR 42803: aggregate functions are not allowed in UPDATE
update t set n = (select max(id) from t) where id = (select min(id) from t) returning n
-- n:int4
-- 102
-- UPDATE 1
update t set n = null where code = 'k' returning n, xmax = 0
-- n:int4 | ?column?:bool
-- NULL | t
-- UPDATE 1
delete from t where id > 100 returning id
-- id:int4
-- 101
-- 102
-- DELETE 2
delete from t as x where x.id in (select id from t order by id desc for update skip locked limit 2) returning id
-- id:int4
-- 20
-- 30
-- DELETE 2
with gone as (delete from t where id = 10 returning id) insert into t (id) select id + 1 from gone returning id
-- id:int4
-- 11
-- INSERT 0 1
with unread as (update t set n = 0) select count(*) from t where n = 0
-- count:int8
-- 0
with unread as (update t set n = 0) select * from unread
-- ERROR 0A000: WITH query "unread" does not have a RETURNING clause
select * from t order by id
-- id:int4 | name:varchar | n:int4 | code:bpchar
-- 1 | x | 0 | NULL
-- 2 | 2 | 0 | NULL
-- 3 | x | 0 | NULL
-- 4 | abc | 0 | k
-- 11 | x | 0 | NULL
delete from t
-- DELETE 5
create table u (k int primary key, v int, w text unique)
-- CREATE TABLE
insert into u values (1, 1, 'a') on conflict do nothing returning *
-- k:int4 | v:int4 | w:text
-- 1 | 1 | a
-- INSERT 0 1
insert into u values (1, 2, 'b'), (2, 2, 'a'), (3, 3, 'c'), (3, 4, 'd') on conflict do nothing returning *
-- k:int4 | v:int4 | w:text
-- 3 | 3 | c
-- INSERT 0 1
insert into u values (2, 2, 'a') on conflict (k) do nothing
-- ERROR 23505: duplicate key value violates unique constraint "u_w_key"
insert into u values (1, 5), (4, 5) on conflict (k) do update set v = u.v + excluded.v returning *, xmax = 0 as inserted
-- k:int4 | v:int4 | w:text | inserted:bool
-- 1 | 6 | a | f
-- 4 | 5 | NULL | t
-- INSERT 0 2
insert into u as x values (1, 5) on conflict on constraint u_pkey do update set v = 0 where x.v > 100 returning *
-- k:int4 | v:int4 | w:text
-- INSERT 0 0
insert into u values (5, 5), (5, 6) on conflict (k) do update set v = excluded.v
-- ERROR 21000: ON CONFLICT DO UPDATE command cannot affect row a second time
insert into u values (1, 5), (1, 6) on conflict (k) do update set v = excluded.v
-- ERROR 21000: ON CONFLICT DO UPDATE command cannot affect row a second time
insert into u values (1, 5) on conflict (k) do update set k = 3
-- ERROR 23505: duplicate key value violates unique constraint "u_pkey"
insert into u values (1, 5) on conflict (k) do update set v = v + 1
-- ERROR 42702: column reference "v" is ambiguous
insert into u values (1, 5) on conflict (v) do nothing
-- ERROR 42P10: there is no unique or exclusion constraint matching the ON CONFLICT specification
insert into u values (1, 5) on conflict (nosuch) do nothing
-- ERROR 42703: column "nosuch" does not exist
insert into u values (1, 5) on conflict on constraint nosuch do nothing
-- ERROR 42704: constraint "nosuch" for table "u" does not exist
insert into u values (1, 5) on conflict do update set v = 1
-- ERROR 42601: ON CONFLICT DO UPDATE requires inference specification or constraint name
select * from u order by k
-- k:int4 | v:int4 | w:text
-- 1 | 6 | a
-- 3 | 3 | c
-- 4 | 5 | NULL
create table e (name text, live bool, price numeric unique, a int, b int, unique (a, b))
-- CREATE TABLE
create unique index on e (lower(name)) where live
-- CREATE INDEX
insert into e values ('A', true, 1.0, 1, null), ('a', false, 2, 1, null)
-- INSERT 0 2
insert into e values ('a', true)
-- ERROR 23505: duplicate key value violates unique constraint "e_lower_idx"
insert into e (price) values (1.00)
-- ERROR 23505: duplicate key value violates unique constraint "e_price_key"
insert into e values ('a', true) on conflict (lower(name)) where live do update set b = 1 returning *
-- name:text | live:bool | price:numeric | a:int4 | b:int4
-- A | t | 1.0 | 1 | 1
-- INSERT 0 1
insert into e values ('a', true) on conflict (lower(name)) do nothing
-- ERROR 42P10: there is no unique or exclusion constraint matching the ON CONFLICT specification
insert into e (b, a) values (1, 1) on conflict (b, a) do update set price = 9 returning price
-- price:numeric
-- 9
-- INSERT 0 1
update e set live = true
-- ERROR 23505: duplicate key value violates unique constraint "e_lower_idx"
select name from e where price = 9.000
-- name:text
-- A
select name from e where a = 1 and b in (1, 2)
-- name:text
-- A
create table i (a int generated always as identity, b bigint generated by default as identity, c timestamp default '2020-01-01')
-- CREATE TABLE
insert into i (b) values (7), (default) returning *
-- a:int4 | b:int8 | c:timestamp
-- 1 | 7 | 2020-01-01 00:00:00
-- 2 | 1 | 2020-01-01 00:00:00
-- INSERT 0 2
insert into i (a) values (1)
-- ERROR 428C9: cannot insert a non-DEFAULT value into column "a"
update i set a = 1
-- ERROR 428C9: column "a" can only be updated to DEFAULT
create table wide (a text)
-- CREATE TABLE
insert into wide select repeat('x', 1500) from generate_series(1, 12)
-- INSERT 0 12
select count(*), max(ctid), sum(length(a)) from wide
-- count:int8 | max:tid | sum:int8
-- 12 | (2,2) | 18000
create table overridden (id int generated always as identity primary key, value int, system int generated always as (value + 1) stored)
-- CREATE TABLE
insert into overridden overriding system value values (7, 1), (default, 2) returning *
-- id:int4 | value:int4 | system:int4
-- 7 | 1 | 2
-- 1 | 2 | 3
-- INSERT 0 2
insert into overridden (id, value) overriding system value select 8, 3 value returning *
-- id:int4 | value:int4 | system:int4
-- 8 | 3 | 4
-- INSERT 0 1
insert into overridden overriding system value values (9, 1, 1)
-- ERROR 428C9: cannot insert a non-DEFAULT value into column "system"
insert into overridden overriding system value values (7, 1) on conflict (id) do update set id = 10
-- ERROR 428C9: column "id" can only be updated to DEFAULT
insert into overridden values (9, 1)
-- ERROR 428C9: cannot insert a non-DEFAULT value into column "id"
