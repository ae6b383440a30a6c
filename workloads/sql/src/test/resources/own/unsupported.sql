create table t (id int primary key, v text)
select * from t join t u on t.id = u.id
select * from t a left join t b using (id)
select * from t natural join t
select * from t, t u
select * from t, lateral (select 1) s
update t set v = u.v from t u where u.id = t.id
delete from t using t u where u.id = t.id
select 1 union select 2
(select 1) union all (select 2)
select 1 in (select 1 intersect select 2)
with recursive r as (select 1) select * from r
select distinct on (id) id from t
select row_number() over (order by id) from t
select sum(id) over w from t window w as ()
select string_agg(v, ',' order by id) from t
select id from t group by rollup (id)
select id from t group by grouping sets ((id))
select id from t order by id fetch first 1 row with ties
select * into u from t
select * from t tablesample system (1)
select * from (select * from t) s for update
select * from t for update for share
select (id, v) = (1, 'a') from t
select t from t
select (array[1])[1]
select left(v, 1) from t
select v ~ 'a' from t
select v similar to 'a' from t
select v like 'a' escape '!' from t
select v collate "C" from t
select 2 ^ 3
select sqrt(4)
select extract(epoch from now())
select now() - interval '1 day'
select now() at time zone 'UTC'
select '{}'::jsonb
select x'ff'::int
select current_user
select nextval('t_id_seq')
select pg_sleep(seconds => 1)
select * from pg_stat_user_tables
select * from information_schema.tables
select relpages from pg_class
select * from generate_series(1, 2) with ordinality
select generate_series(1, 2), generate_series(1, 3)
update t set (id, v) = (select 1, 'a')
update t set v = 'a' returning old.v
update t set v = 'a' where current of c
insert into t overriding system value values (1)
merge into t using (select 1) s on true when matched then do nothing
begin isolation level serializable
set default_transaction_isolation = serializable
set timezone = 'Europe/Oslo'
set idle_in_transaction_session_timeout = '1s'
set role nobody
show all
prepare transaction 'x'
create temp table u (a int)
create table u (like t)
create table u (a int) inherits (t)
create table u (a int unique deferrable)
create table u (a int generated always as (1) stored)
create table u (a uuid)
create table u (a int) partition by range ((a + 1))
create table u (a int references t match full)
create table u partition of t (primary key (id)) for values in (1)
create index concurrently on t (v)
create index on t using gin (v)
create index on t (v text_pattern_ops)
create view w as select 1
create or replace function f() returns int as $$ begin; return 1; end $$ language plpgsql
create trigger g before update on t for each row execute function f()
create sequence s
create schema s
create extension postgis
drop function f
alter table t add column n int
alter table t add n int
alter table t drop column v
alter table t alter column v set not null
alter table t rename to u
alter table t set unlogged
alter system set fsync = off
do $$ begin end $$
explain select 1
declare c cursor for select 1
grant all on t to public
reindex table t
analyze t (id)
copy t from '/etc/hostname'
copy t to program 'true'
copy t from stdin
insert into t values (1); commit; select 1 union select 2; insert into t values (2)
select id from t
