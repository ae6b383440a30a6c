create table t (id int primary key, n int); insert into t values (1, 0); create function f() returns trigger language plpgsql as $$ begin return new; end $$
-- CREATE TABLE
-- INSERT 0 1
-- CREATE FUNCTION
create trigger g after insert on t referencing new table as made execute function f()
-- ERROR 0A000: a transition table is not supported
create view v as select * from t; create trigger g instead of insert on v for each row execute function f()
-- CREATE VIEW
-- ERROR 0A000: INSTEAD OF is not supported
create view v as select * from t; update v set n = 1
-- CREATE VIEW
-- ERROR 0A000: this use of view "v" is not supported
create view v as select * from t; alter table t add m int
-- CREATE VIEW
-- ERROR 0A000: adding a column to a table that view v depends on is not supported
create or replace rule r as on insert to t do nothing
-- ERROR 0A000: CREATE OR REPLACE RULE is not supported
create function g(variadic a int[]) returns int language sql as 'select 1'
-- ERROR 0A000: VARIADIC is not supported
create function g(a t.id%type) returns int language sql as 'select 1'
-- ERROR 0A000: %TYPE of a parameter is not supported
create function g() returns int language c as 'g'
-- ERROR 0A000: language "c" is not supported
create function g() returns int begin atomic select 1; end
-- ERROR 0A000: BEGIN ATOMIC is not supported
create function g(int) returns int immutable return 1; create index on t (g(n))
-- CREATE FUNCTION
-- ERROR 0A000: function g in an index is not supported
alter function f() rename to g
-- ERROR 0A000: ALTER FUNCTION is not supported
do $$ declare c cursor for select 1; begin end $$
-- ERROR 0A000: a cursor is not supported
do $$ begin insert into t values (new.*); end $$
-- ERROR 0A000: a star in this place is not supported
do $$ declare r record; begin for r in select * from t for update loop commit; end loop; end $$
-- ERROR 0A000: COMMIT in a loop over a query that locks or changes rows is not supported
do $$ declare a int[]; begin a[0] := 1; end $$
-- ERROR 0A000: an array that does not start at 1 is not supported
create sequence s cache 20
-- ERROR 0A000: a sequence with a CACHE other than 1 is not supported
create sequence s; alter sequence s increment by 2
-- CREATE SEQUENCE
-- ERROR 0A000: this form of ALTER SEQUENCE is not supported
create sequence s; select * from s
-- CREATE SEQUENCE
-- ERROR 0A000: this use of sequence "s" is not supported
create type e as enum ('a'); alter type e add value 'b'
-- CREATE TYPE
-- ERROR 0A000: ALTER TYPE is not supported
create type r as range (subtype = int4)
-- ERROR 0A000: a range type is not supported
create domain d as int
-- ERROR 0A000: CREATE DOMAIN is not supported
create schema s authorization postgres
-- ERROR 0A000: this option of CREATE is not supported
drop schema public
-- ERROR 0A000: dropping schema public is not supported
create table u (a int generated always as (1) virtual)
-- ERROR 0A000: a virtual generated column is not supported
create table u (a int generated always as (1), b int)
-- ERROR 0A000: a virtual generated column is not supported
create table u (n int) inherits (t)
-- ERROR 0A000: merging a column with an inherited one is not supported
alter table t add m serial
-- ERROR 0A000: adding a column with a volatile default to a table with rows is not supported
alter table t drop column n
-- ERROR 0A000: ALTER TABLE DROP COLUMN is not supported
alter table t alter column n type bigint
-- ERROR 0A000: ALTER TABLE ALTER COLUMN is not supported
create type e as enum ('a'); create table u (a e); drop type e cascade
-- CREATE TYPE
-- CREATE TABLE
-- ERROR 0A000: dropping a column or a default of table u by CASCADE is not supported
select * from jsonb_to_recordset('[]') as (a int)
-- ERROR 0A000: a list of column definitions is not supported
select '{}'::json -> 'a'
-- ERROR 0A000: operator ->(json, text) is not supported
select 'a' ~ '(a)\1'
-- ERROR 0A000: regular expression "(a)\1" is not supported
select now() at time zone 'Europe/Oslo'
-- ERROR 0A000: time zone "Europe/Oslo" is not supported
select 2.5 ^ 2.5
-- ERROR 0A000: operator ^(numeric, numeric) is not supported
create function g() returns setof int language sql as 'select id from t for update'; select g() limit 1
-- CREATE FUNCTION
-- ERROR 0A000: LIMIT over a select list with a function that locks the rows that it returns is not supported
