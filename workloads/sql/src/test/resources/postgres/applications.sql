create schema q; create table q.meta (name varchar unique not null, made timestamp with time zone default now() not null)
-- CREATE SCHEMA
-- CREATE TABLE
create type q.message as (id bigint, reads integer, body jsonb)
-- CREATE TYPE
create function q.table_of(queue text) returns text language plpgsql immutable as $$ begin if queue ~ '\$|;|--|''' then raise exception using message = 'bad name: ' || queue; end if; return lower('q_' || queue); end $$
-- CREATE FUNCTION
create function q.make(queue text) returns void language plpgsql as $f$ declare name text := q.table_of(queue); begin perform pg_advisory_xact_lock(hashtext('q.' || queue)); execute format($s$ create table if not exists q.%I (id bigint primary key generated always as identity, reads int default 0 not null, due timestamptz not null, body jsonb) $s$, name); execute format('create index if not exists %I on q.%I (due asc)', name || '_due', name); execute format('insert into q.meta (name) values (%L) on conflict do nothing', queue); end $f$
-- CREATE FUNCTION
select q.make('Mail')
-- make:void
--
select q.make('a;b')
-- ERROR P0001: bad name: a;b
create function q.send(queue text, bodies jsonb[], delay integer = 0) returns setof bigint language plpgsql as $$ begin return query execute format('insert into q.%I (due, body) select $2, unnest($1) returning id', q.table_of(queue)) using bodies, clock_timestamp() + make_interval(secs => delay); end $$
-- CREATE FUNCTION
create function q.send(queue text, body jsonb) returns setof bigint language sql as $$ select * from q.send(queue, array[body], 0) $$
-- CREATE FUNCTION
select * from q.send('mail', array['{"a": 1}', '{"a": 2}']::jsonb[])
-- send:int8
-- 1
-- 2
select q.send(queue => 'mail', body => '{"a": 3}')
-- send:int8
-- 3
create function q.read(queue text, lease integer, most integer, filter jsonb default '{}') returns setof q.message language plpgsql as $$ declare sql text; begin sql := format($s$ with due as (select id from q.%1$I where due <= clock_timestamp() and case when %2$L != '{}'::jsonb then (body @> %2$L)::integer else 1 end = 1 order by id asc limit $1 for update skip locked) update q.%1$I m set due = clock_timestamp() + %3$L, reads = reads + 1 from due where m.id = due.id returning m.id, m.reads, m.body $s$, q.table_of(queue), filter, make_interval(secs => lease)); return query execute sql using most; end $$
-- CREATE FUNCTION
select * from q.read('mail', 30, 1, '{"a": 2}')
-- id:int8 | reads:int4 | body:jsonb
-- 2 | 1 | {"a": 2}
select id, body ->> 'a' from q.read('mail', 30, 5) order by id
-- id:int8 | ?column?:text
-- 1 | 1
-- 3 | 3
create function q.clear() returns bigint language plpgsql as $$ begin truncate q.q_mail; return 0; end $$
-- CREATE FUNCTION
select q.clear() from q.q_mail
-- ERROR 55006: cannot TRUNCATE "q_mail" because it is being used by active queries in this session
create table account (id uuid primary key default gen_random_uuid(), name text unique, balance numeric(12, 2) not null default 0, version bigint not null default 0, may_owe boolean not null default false, updated_at timestamptz(3))
-- CREATE TABLE
create function touch() returns trigger as $$ begin new.updated_at = now(); new.version = old.version + 1; perform pg_notify('account', jsonb_build_object('name', new.name)::text); return new; end; $$ language 'plpgsql' security definer
-- CREATE FUNCTION
create trigger touch before update on account for each row execute procedure touch()
-- CREATE TRIGGER
insert into account (name, may_owe) values ('bank', true), ('ann', false), ('bob', false)
-- INSERT 0 3
create type transfer as (giver text, taker text, amount numeric)
-- CREATE TYPE
create function check_balance(a account) returns void as $$ begin if not a.may_owe and a.balance < 0 then raise exception 'Account (name=%) cannot owe', a.name using errcode = 'check_violation'; end if; end $$ language plpgsql
-- CREATE FUNCTION
create function post(requests transfer[]) returns setof account as $$ declare r transfer; names text[] := '{}'; one text; giver account; begin foreach r in array requests loop names := array_append(names, r.giver) || r.taker; end loop; select array(select distinct unnest from unnest(names) order by unnest) into names; foreach one in array names loop perform from account where name = one for update; end loop; foreach r in array requests loop update account set balance = balance - r.amount where name = r.giver returning * into giver; if not found then raise no_data_found; end if; perform check_balance(giver); update account set balance = balance + r.amount where name = r.taker; end loop; return query select * from account where name = any (names) order by name; end $$ language plpgsql
-- CREATE FUNCTION
select name, balance, version, updated_at = now()::timestamptz(3) from post(array[('bank', 'ann', 10), ('ann', 'bob', 2.5)]::transfer[])
-- name:text | balance:numeric | version:int8 | ?column?:bool
-- ann | 7.50 | 2 | t
-- bank | -10.00 | 1 | t
-- bob | 2.50 | 1 | t
select name from post(array[row('bob', 'ann', 3)::transfer])
-- ERROR 23514: Account (name=bob) cannot owe
select name from post(array[('nobody', 'ann', 1)::transfer])
-- ERROR P0002: no_data_found
select check_balance(a), to_jsonb(a) - 'id' - 'updated_at' from account a where name = 'ann'
-- check_balance:void | ?column?:jsonb
--  | {"name": "ann", "balance": 7.50, "may_owe": false, "version": 2}
create function upsert(k text, v numeric) returns text as $$ begin loop update account set balance = v where name = k; if found then return 'updated'; end if; begin insert into account (name, balance) values (k, v); return 'inserted'; exception when unique_violation then end; end loop; end $$ language plpgsql
-- CREATE FUNCTION
select upsert('cy', 1), upsert('cy', 2)
-- upsert:text | upsert:text
-- inserted | updated
create function richest(out who varchar, out total numeric) stable language plpgsql as $$ begin select name, sum(balance) into who, total from account group by name having sum(balance) > total_floor() order by 2 desc limit 1; if exists (select from account where name = who) and who in ('ann', 'bob') then who := upper(who); end if; end $$; create function total_floor() returns int return 0
-- CREATE FUNCTION
-- CREATE FUNCTION
select * from richest()
-- who:varchar | total:numeric
-- ANN | 7.50
create procedure pay(who text, amount numeric) language sql as $$ update account set balance = balance + amount where name = who $$
-- CREATE PROCEDURE
do $$ declare n integer; item record; a account.name%type := 'cy'; begin call pay(a, 1); for item in select key, value from jsonb_each_text('{"cy": "5"}') loop call pay(item.key, item.value::numeric); end loop; n := count(*) from account; raise notice '% %', n, (select balance from account where name = a); end $$
-- NOTICE: 4 8.00
-- DO
prepare paid as select upsert($1, $2); execute paid('dee', 4)
-- PREPARE
-- upsert:text
-- inserted
select least(interval '1 hour', interval '1 second' * power(2, 5)), now() + (3 || ' seconds')::interval > now(), extract(epoch from interval '90 s')::int, (exp(least(2, 10)) * interval '1 second')::text
-- least:interval | ?column?:bool | extract:int4 | text:text
-- 00:00:32 | t | 90 | 00:00:07.389056
