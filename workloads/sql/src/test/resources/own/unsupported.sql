create table t (id int primary key, v text)
-- CREATE TABLE
with recursive r as (select 1) select * from r
-- ERROR 0A000: WITH RECURSIVE is not supported
select row_number() over (order by id) from t
-- ERROR 0A000: a window function is not supported
select sum(id) over w from t window w as ()
-- ERROR 0A000: a window function is not supported
select id from t group by rollup (id)
-- ERROR 0A000: function rollup is not supported
select id from t group by grouping sets ((id))
-- ERROR 0A000: GROUPING SETS is not supported
select id from t order by id fetch first 1 row with ties
-- ERROR 0A000: FETCH WITH TIES is not supported
select * into u from t
-- ERROR 0A000: SELECT INTO is not supported
select * from t tablesample system (1)
-- ERROR 0A000: TABLESAMPLE is not supported
select v similar to 'a' from t
-- ERROR 0A000: SIMILAR TO is not supported
select v like 'a' escape '!' from t
-- ERROR 0A000: LIKE with ESCAPE is not supported
select v collate "C" from t
-- ERROR 0A000: COLLATE is not supported
select sqrt(4)
-- ERROR 0A000: function sqrt is not supported
select x'ff'::int
-- ERROR 0A000: a bit string is not supported
select current_user
-- ERROR 0A000: function current_user is not supported
select pg_sleep(seconds => 1)
-- ERROR 0A000: a named argument of pg_sleep is not supported
select * from pg_stat_user_tables
-- ERROR 0A000: system catalog pg_stat_user_tables is not supported
select * from information_schema.tables
-- ERROR 0A000: schema "information_schema" is not supported
select relpages from pg_class
-- ERROR 0A000: column "relpages" of pg_class is not supported
update t set (id, v) = (select 1, 'a')
-- ERROR 0A000: assignment from a subquery is not supported
update t set v = 'a' where current of c
-- ERROR 0A000: a cursor is not supported
insert into t overriding user value values (1)
-- ERROR 0A000: this use of OVERRIDING is not supported
begin isolation level serializable
-- ERROR 0A000: isolation level SERIALIZABLE is not supported
set default_transaction_isolation = serializable
-- ERROR 0A000: isolation level SERIALIZABLE is not supported
set timezone = 'Europe/Oslo'
-- ERROR 0A000: TimeZone "Europe/Oslo" is not supported
set idle_in_transaction_session_timeout = '1s'
-- ERROR 0A000: setting "idle_in_transaction_session_timeout" is not supported
set role nobody
-- ERROR 0A000: SET ROLE is not supported
show all
-- ERROR 0A000: SHOW ALL is not supported
prepare transaction 'x'
-- ERROR 0A000: two-phase commit is not supported
create temp table u (a int)
-- ERROR 0A000: CREATE TEMP TABLE is not supported
create table u (like t)
-- ERROR 0A000: CREATE TABLE LIKE is not supported
create table u (a int unique deferrable)
-- ERROR 0A000: a deferrable unique constraint is not supported
create table u (a int) partition by range ((a + 1))
-- ERROR 0A000: an expression as a partition key is not supported
create table u (a int references t match full)
-- ERROR 0A000: MATCH FULL is not supported
create index concurrently on t (v)
-- ERROR 0A000: CONCURRENTLY is not supported
create index on t using gin (v)
-- ERROR 0A000: index method "gin" is not supported
create index on t (v text_pattern_ops)
-- ERROR 0A000: an operator class is not supported
create extension postgis
-- ERROR 0A000: extension "postgis" is not supported
alter table t drop column v
-- ERROR 0A000: ALTER TABLE DROP COLUMN is not supported
alter table t rename to u
-- ERROR 0A000: ALTER TABLE RENAME TO is not supported
alter table t set unlogged
-- ERROR 0A000: ALTER TABLE SET UNLOGGED is not supported
alter system set fsync = off
-- ERROR 0A000: ALTER SYSTEM is not supported
explain select 1
-- ERROR 0A000: EXPLAIN with COSTS is not supported
declare c cursor for select 1
-- ERROR 0A000: DECLARE is not supported
grant all on t to public
-- ERROR 0A000: GRANT is not supported
reindex table t
-- ERROR 0A000: REINDEX is not supported
analyze t (id)
-- ERROR 0A000: ANALYZE of chosen columns is not supported
copy t from '/etc/hostname'
-- ERROR 0A000: COPY with a file on the server is not supported
copy t to program 'true'
-- ERROR 0A000: COPY with a program is not supported
copy t from stdin
-- ERROR 0A000: COPY FROM STDIN needs a client connection
insert into t values (1); commit; select row_number() over (); insert into t values (2)
-- WARNING: there is no transaction in progress
-- INSERT 0 1
-- COMMIT
-- ERROR 0A000: a window function is not supported
select id from t
-- id:int4
-- 1
select 'a'::bytea || 'b'
-- ERROR 0A000: operator ||(bytea, bytea) is not supported
select * from jsonb_to_recordset('[]') x(id int)
-- ERROR 0A000: a list of column definitions is not supported
select * from t, jsonb_to_recordset('[]') as x (id int, v text)
-- ERROR 0A000: a list of column definitions is not supported
update t set tags[1] = 5
-- ERROR 0A000: assignment to an element of an array or of jsonb is not supported
update t set id = 1, doc['k'] = '1'
-- ERROR 0A000: assignment to an element of an array or of jsonb is not supported
