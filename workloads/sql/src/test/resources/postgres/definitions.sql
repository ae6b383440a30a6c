create table t (id int, v text)
-- CREATE TABLE
create table t (id int)
-- ERROR 42P07: relation "t" already exists
create table if not exists t (id int)
-- NOTICE: relation "t" already exists, skipping
-- CREATE TABLE
create table u (a int, a int)
-- ERROR 42701: column "a" specified more than once
create table u (xmin int)
-- ERROR 42701: column name "xmin" conflicts with a system column name
create table u (a nosuch)
-- ERROR 42704: type "nosuch" does not exist
create table u (a int default 'x')
-- ERROR 22P02: invalid input syntax for type integer: "x"
create table u (a int default true)
-- ERROR 42804: column "a" is of type integer but default expression is of type boolean
create table u (a int default a)
-- ERROR 0A000: cannot use column reference in DEFAULT expression
create table u (a int default (select 1))
-- ERROR 0A000: cannot use subquery in DEFAULT expression
create table u (a int check (a))
-- ERROR 42804: argument of CHECK must be type boolean, not type integer
create table u (a int primary key, b int primary key)
-- ERROR 42P16: multiple primary keys for table "u" are not allowed
create table u (a int, primary key (b))
-- ERROR 42703: column "b" named in key does not exist
create table u (a int) with (fillfactor = 5)
-- ERROR 22023: value 5 out of bounds for option "fillfactor"
create table u (a int) with (nosuch = 5)
-- ERROR 22023: unrecognized parameter "nosuch"
create table "Odd name" ("select" int, key int, value int, data text, name text, status text, parent int, child int, users int)
-- CREATE TABLE
insert into "Odd name" ("select") values (1) returning "select", tableoid::regclass
-- select:int4 | tableoid:regclass
-- 1 | "Odd name"
-- INSERT 0 1
insert into t values (1, 'a'), (1, 'b'), (null, 'c')
-- INSERT 0 3
alter table t add primary key (id)
-- ERROR 23505: could not create unique index "t_pkey"
delete from t where v = 'b'
-- DELETE 1
alter table t add primary key (id)
-- ERROR 23502: column "id" of relation "t" contains null values
create unique index t_v on t (v)
-- CREATE INDEX
create index t_v on t (id)
-- ERROR 42P07: relation "t_v" already exists
create index if not exists t_v on t (id)
-- NOTICE: relation "t_v" already exists, skipping
-- CREATE INDEX
create index on t (id, v); create index on t (id, v); create index on t ((id + 1))
-- CREATE INDEX
-- CREATE INDEX
-- CREATE INDEX
create index on t (nosuch)
-- ERROR 42703: column "nosuch" does not exist
create index on t ((random()))
-- ERROR 42P17: functions in index expression must be marked IMMUTABLE
select relname, relkind from pg_class where relname like 't\_%' order by 1
-- relname:name | relkind:char
-- t_expr_idx | i
-- t_id_v_idx | i
-- t_id_v_idx1 | i
-- t_v | i
begin; drop index t_v; insert into t values (2, 'a'); rollback
-- BEGIN
-- DROP INDEX
-- INSERT 0 1
-- ROLLBACK
insert into t values (2, 'a')
-- ERROR 23505: duplicate key value violates unique constraint "t_v"
drop index t_v, t_id_v_idx1
-- DROP INDEX
drop index t_v
-- ERROR 42704: index "t_v" does not exist
drop index t
-- ERROR 42809: "t" is not an index
drop table t_id_v_idx
-- ERROR 42809: "t_id_v_idx" is not a table
alter table t add constraint positive check (id > 1)
-- ERROR 23514: check constraint "positive" of relation "t" is violated by some row
alter table t add constraint positive check (id > 1) not valid
-- ALTER TABLE
insert into t values (0)
-- ERROR 23514: new row for relation "t" violates check constraint "positive"
alter table t validate constraint positive
-- ERROR 23514: check constraint "positive" of relation "t" is violated by some row
alter table t drop constraint positive, add unique (v)
-- ALTER TABLE
alter table t drop constraint positive
-- ERROR 42704: constraint "positive" of relation "t" does not exist
alter table t drop constraint if exists positive
-- NOTICE: constraint "positive" of relation "t" does not exist, skipping
-- ALTER TABLE
drop index t_v_key
-- ERROR 2BP01: cannot drop index t_v_key because constraint t_v_key on table t requires it
alter table if exists nosuch add unique (v)
-- NOTICE: relation "nosuch" does not exist, skipping
-- ALTER TABLE
alter table t set (fillfactor = 50, autovacuum_enabled = off)
-- ALTER TABLE
begin; truncate t; insert into t values (7, 'z'); savepoint a; drop table t; create table t (other int); rollback to a; table t; rollback
-- BEGIN
-- TRUNCATE TABLE
-- INSERT 0 1
-- SAVEPOINT
-- DROP TABLE
-- CREATE TABLE
-- ROLLBACK
-- id:int4 | v:text
-- 7 | z
-- ROLLBACK
select * from t where v = 'a'
-- id:int4 | v:text
-- 1 | a
begin; create table gone (a int primary key); insert into gone values (1); rollback
-- BEGIN
-- CREATE TABLE
-- INSERT 0 1
-- ROLLBACK
table gone
-- ERROR 42P01: relation "gone" does not exist
drop table gone
-- ERROR 42P01: table "gone" does not exist
drop table if exists gone, t
-- NOTICE: table "gone" does not exist, skipping
-- DROP TABLE
create table copy_of as select g as id, g::text || 'x' as label, 'k' as literal from generate_series(1, 3) g
-- SELECT 3
table copy_of
-- id:int4 | label:text | literal:text
-- 1 | 1x | k
-- 2 | 2x | k
-- 3 | 3x | k
create table s (id serial); insert into s default values; truncate s; insert into s default values returning id
-- CREATE TABLE
-- INSERT 0 1
-- TRUNCATE TABLE
-- id:int4
-- 2
-- INSERT 0 1
truncate s restart identity; insert into s default values returning id
-- TRUNCATE TABLE
-- id:int4
-- 1
-- INSERT 0 1
create table a_table_whose_name_is_long_enough_to_need_shortening (a_column_that_is_rather_long_too int unique)
-- CREATE TABLE
insert into a_table_whose_name_is_long_enough_to_need_shortening values (1), (1)
-- ERROR 23505: duplicate key value violates unique constraint "a_table_whose_name_is_long_en_a_column_that_is_rather_long__key"
create extension pageinspect; create extension if not exists pgrowlocks
-- CREATE EXTENSION
-- CREATE EXTENSION
create table p (id int primary key, v int, note text)
-- CREATE TABLE
insert into p values (1, 1, null), (2, 2, 'two'), (3, 3, 'three')
-- INSERT 0 3
update p set v = 0 where id = 1
-- UPDATE 1
delete from p where id = 2
-- DELETE 1
select lp, lp_off, lp_flags, lp_len, t_field3, t_ctid, t_infomask2, t_infomask, t_hoff, t_bits, t_oid, t_data from heap_page_items(get_raw_page('p', 0))
-- lp:int2 | lp_off:int2 | lp_flags:int2 | lp_len:int2 | t_field3:int4 | t_ctid:tid | t_infomask2:int4 | t_infomask:int4 | t_hoff:int2 | t_bits:text | t_oid:oid | t_data:bytea
-- 1 | 8160 | 1 | 32 | 0 | (0,4) | 16387 | 257 | 24 | 11000000 | NULL | \x0100000001000000
-- 2 | 8120 | 1 | 36 | 0 | (0,2) | 8195 | 258 | 24 | NULL | NULL | \x02000000020000000974776f
-- 3 | 8080 | 1 | 38 | 0 | (0,3) | 3 | 2050 | 24 | NULL | NULL | \x03000000030000000d7468726565
-- 4 | 8048 | 1 | 32 | 0 | (0,4) | 32771 | 10241 | 24 | 11000000 | NULL | \x0100000000000000
vacuum (analyze) p
-- VACUUM
select lp, lp_flags, lp_off, t_ctid, t_infomask & 256 > 0 as xmin_committed from heap_page_items(get_raw_page('p', 0))
-- lp:int2 | lp_flags:int2 | lp_off:int2 | t_ctid:tid | xmin_committed:bool
-- 1 | 2 | 4 | NULL | NULL
-- 2 | 0 | 0 | NULL | NULL
-- 3 | 1 | 8152 | (0,3) | t
-- 4 | 1 | 8120 | (0,4) | t
select flags, lower, upper, special, pagesize, version, prune_xid from page_header(get_raw_page('p', 0))
-- flags:int2 | lower:int4 | upper:int4 | special:int4 | pagesize:int4 | version:int2 | prune_xid:xid
-- 5 | 40 | 8120 | 8192 | 8192 | 4 | 0
vacuum full p
-- VACUUM
select ctid, * from p where id in (1, 3) order by id
-- ctid:tid | id:int4 | v:int4 | note:text
-- (0,2) | 1 | 0 | NULL
-- (0,1) | 3 | 3 | three
select lp, t_ctid, t_infomask2, t_infomask from heap_page_items(get_raw_page('p', 0))
-- lp:int2 | t_ctid:tid | t_infomask2:int4 | t_infomask:int4
-- 1 | (0,1) | 3 | 2818
-- 2 | (0,2) | 3 | 11009
select get_raw_page('p', 1)
-- ERROR 22023: block number 1 is out of range for relation "p"
select get_raw_page('nosuch', 0)
-- ERROR 42P01: relation "nosuch" does not exist
begin; select id from p where id = 1 for share; update p set v = 1 where id = 3; select locked_row, multi, modes from pgrowlocks('p'); rollback
-- BEGIN
-- id:int4
-- 1
-- UPDATE 1
-- locked_row:tid | multi:bool | modes:_text
-- (0,2) | f | {"For Share"}
-- ROLLBACK
vacuum nosuch
-- ERROR 42P01: relation "nosuch" does not exist
vacuum (nosuch) p
-- ERROR 42601: unrecognized VACUUM option "nosuch"
analyze p
-- ANALYZE
