create table q (id int, state text)
-- CREATE TABLE
insert into q select i, case when i > 4990 then 'new' else 'old' end from generate_series(5000, 1, -1) i
-- INSERT 0 5000
create index on q (id) where state = 'new'
-- CREATE INDEX
analyze q
-- ANALYZE
prepare z(text) as select id from q where state = $1 limit 1 for update
-- PREPARE
execute z('new')
-- id:int4
-- 4991
execute z('new'); execute z('new'); execute z('new'); execute z('new'); execute z('new'); execute z('new')
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 5000
-- id:int4
-- 5000
prepare y(text, int) as select id from q where state = $1 limit $2 for update
-- PREPARE
execute y('new', 1); execute y('new', 1); execute y('new', 1); execute y('new', 1); execute y('new', 1); execute y('new', 1)
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
-- id:int4
-- 4991
prepare x(text) as select id from q where ($1 is null or state = $1) limit 1 for update
-- PREPARE
execute x('new')
-- id:int4
-- 4991
set plan_cache_mode = force_custom_plan
-- SET
execute z('new')
-- id:int4
-- 4991
set plan_cache_mode = force_generic_plan
-- SET
execute z('new')
-- id:int4
-- 5000
reset plan_cache_mode
-- RESET
create function claim(wanted text) returns int language plpgsql as $$ declare got int; begin select id into got from q where state = wanted limit 1 for update; return got; end $$
-- CREATE FUNCTION
select array_agg(claim('new')) from generate_series(1, 7)
-- array_agg:_int4
-- {4991,4991,4991,4991,4991,5000,5000}
create function claim_in_sql(text) returns int language sql as $$ select id from q where state = $1 limit 1 for update $$
-- CREATE FUNCTION
select array_agg(claim_in_sql('new')) from generate_series(1, 7)
-- array_agg:_int4
-- {4991,4991,4991,4991,4991,5000,5000}
create function claim_by_text(wanted text) returns int language plpgsql as $$ declare got int; begin execute 'select id from q where state = $1 limit 1 for update' into got using wanted; return got; end $$
-- CREATE FUNCTION
select array_agg(claim_by_text('new')) from generate_series(1, 7)
-- array_agg:_int4
-- {4991,4991,4991,4991,4991,4991,4991}
create index on q (id)
-- CREATE INDEX
analyze q
-- ANALYZE
create function above(least_id int) returns int language plpgsql as $$ declare got int; begin select id into got from q where id > least_id for update; return got; end $$
-- CREATE FUNCTION
select array_agg(above(4995)) from generate_series(1, 7)
-- array_agg:_int4
-- {4996,4996,4996,4996,4996,4996,4996}
create table j (id int primary key, run_at int, batch int, note text)
-- CREATE TABLE
create index on j (run_at)
-- CREATE INDEX
create index on j (batch)
-- CREATE INDEX
insert into j select i, 1000 - i, i / 100 from generate_series(1, 500) i
-- INSERT 0 500
create table j2 (id int primary key, run_at int, batch int, note text)
-- CREATE TABLE
insert into j2 select i, i, 0 from generate_series(501, 1000) i
-- INSERT 0 500
analyze j, j2
-- ANALYZE
create view held as select count(*), min(objid::int8), max(objid::int8) from pg_locks where locktype = 'advisory'
-- CREATE VIEW
explain (costs off) select id from j order by run_at, id limit 1
-- QUERY PLAN:text
-- Limit
--   ->  Incremental Sort
--         Sort Key: run_at, id
--         Presorted Key: run_at
--         ->  Index Scan using j_run_at_idx on j
-- EXPLAIN
select id from j where pg_try_advisory_xact_lock(id) order by run_at, id limit 1; table held
-- id:int4
-- 500
-- count:int8 | min:int8 | max:int8
-- 2 | 499 | 500
select id from j where pg_try_advisory_xact_lock(id) order by run_at, id limit 1 for update skip locked; table held
-- id:int4
-- 500
-- count:int8 | min:int8 | max:int8
-- 33 | 468 | 500
select id from j where pg_try_advisory_xact_lock(id) order by run_at desc, id limit 2 offset 35; table held
-- id:int4
-- 36
-- 37
-- count:int8 | min:int8 | max:int8
-- 38 | 1 | 38
select id from j where pg_try_advisory_xact_lock(id) order by batch, id desc limit 2; table held
-- id:int4
-- 99
-- 98
-- count:int8 | min:int8 | max:int8
-- 100 | 1 | 100
select id from j where pg_try_advisory_xact_lock(id) and id > 80 order by batch, note, id desc limit 2 for update; table held
-- id:int4
-- 99
-- 98
-- count:int8 | min:int8 | max:int8
-- 65 | 81 | 145
select * from (select id from j where pg_try_advisory_xact_lock(id) order by run_at, id) s limit 1; table held
-- id:int4
-- 500
-- count:int8 | min:int8 | max:int8
-- 2 | 499 | 500
select j.id, j2.id from j join j2 on j2.id = j.run_at where pg_try_advisory_xact_lock(j.id) order by j.run_at, j2.note limit 2; table held
-- id:int4 | id:int4
-- 499 | 501
-- 498 | 502
-- count:int8 | min:int8 | max:int8
-- 4 | 497 | 500
set enable_incremental_sort = off
-- SET
select id from j where pg_try_advisory_xact_lock(id) order by run_at, id limit 1; table held
-- id:int4
-- 500
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
reset enable_incremental_sort
-- RESET
select md5(array_agg(id)::text) from (select id from j order by batch, id desc limit 450) s
-- md5:text
-- 770cea70a5742e72053e24c6f5dd4e4c
select min(id) from j where pg_try_advisory_xact_lock(id); table held
-- min:int4
-- 1
-- count:int8 | min:int8 | max:int8
-- 1 | 1 | 1
select min(id), max(id), max(run_at) + 1 from j where pg_try_advisory_xact_lock(id); table held
-- min:int4 | max:int4 | ?column?:int4
-- 1 | 500 | 1000
-- count:int8 | min:int8 | max:int8
-- 2 | 1 | 500
select min(id), count(*) from j where pg_try_advisory_xact_lock(id); table held
-- min:int4 | count:int8
-- 1 | 500
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select min(note) from j where pg_try_advisory_xact_lock(id); table held
-- min:text
-- NULL
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select min(id) filter (where id > 3) from j where pg_try_advisory_xact_lock(id); table held
-- min:int4
-- 4
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select max(id) from j where id < 0
-- max:int4
-- NULL
select id, (select max(id) from j where j.id < j2.run_at - 10) from j2 where id < 504 order by id
-- id:int4 | max:int4
-- 501 | 490
-- 502 | 491
-- 503 | 492
insert into j values (0)
-- INSERT 0 1
select min(run_at), max(run_at) from j
-- min:int4 | max:int4
-- 500 | 999
delete from j where id = 0
-- DELETE 1
select id from (table j union all table j2) u where pg_try_advisory_xact_lock(id) order by id limit 1; table held
-- id:int4
-- 1
-- count:int8 | min:int8 | max:int8
-- 2 | 1 | 501
select id from (table j union all table j2) u where pg_try_advisory_xact_lock(id) order by id desc limit 3; table held
-- id:int4
-- 1000
-- 999
-- 998
-- count:int8 | min:int8 | max:int8
-- 4 | 500 | 1000
select id from (table j union all table j2) u where pg_try_advisory_xact_lock(id) order by run_at limit 1; table held
-- id:int4
-- 500
-- count:int8 | min:int8 | max:int8
-- 501 | 500 | 1000
select id from j where pg_try_advisory_xact_lock(id) union all select id from j2 where pg_try_advisory_xact_lock(id) order by id limit 1; table held
-- id:int4
-- 1
-- count:int8 | min:int8 | max:int8
-- 1000 | 1 | 1000
select id from j where pg_try_advisory_xact_lock(id) union all select id from j2 order by id limit 1; table held
-- id:int4
-- 1
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select min(id) from (table j union all table j2) u where pg_try_advisory_xact_lock(id); table held
-- min:int4
-- 1
-- count:int8 | min:int8 | max:int8
-- 2 | 1 | 501
select id from (select id from j where pg_try_advisory_xact_lock(id) except select id from j2) u where id = 7; table held
-- id:int4
-- 7
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select id from (select id from j where pg_try_advisory_xact_lock(id) except select id from j2 union all select id from j2 where pg_try_advisory_xact_lock(id)) u where id = 7; table held
-- id:int4
-- 7
-- count:int8 | min:int8 | max:int8
-- 1000 | 1 | 1000
select id from (select id from j where pg_try_advisory_xact_lock(id) intersect select id from j) u where id = 7; table held
-- id:int4
-- 7
-- count:int8 | min:int8 | max:int8
-- 1 | 7 | 7
select count(*) from (select id from j intersect select id from j where id < 5) u where pg_try_advisory_xact_lock(id); table held
-- count:int8
-- 4
-- count:int8 | min:int8 | max:int8
-- 500 | 1 | 500
select batch from j where pg_try_advisory_xact_lock(id) group by batch order by batch limit 1; table held
-- batch:int4
-- 0
-- count:int8 | min:int8 | max:int8
-- 1 | 1 | 1
select batch, count(*) from j where pg_try_advisory_xact_lock(id) group by batch order by batch limit 2; table held
-- batch:int4 | count:int8
-- 0 | 99
-- 1 | 100
-- count:int8 | min:int8 | max:int8
-- 200 | 1 | 200
select distinct on (batch) batch, id from j where pg_try_advisory_xact_lock(id) order by batch limit 2; table held
-- batch:int4 | id:int4
-- 0 | 1
-- 1 | 100
-- count:int8 | min:int8 | max:int8
-- 100 | 1 | 100
select distinct on (batch) batch, id from j where pg_try_advisory_xact_lock(id) order by batch, id desc limit 2; table held
-- batch:int4 | id:int4
-- 0 | 99
-- 1 | 199
-- count:int8 | min:int8 | max:int8
-- 200 | 1 | 200
select distinct run_at from j where pg_try_advisory_xact_lock(id) order by run_at limit 2; table held
-- run_at:int4
-- 500
-- 501
-- count:int8 | min:int8 | max:int8
-- 2 | 499 | 500
select distinct run_at from j where pg_try_advisory_xact_lock(id) limit 2; table held
-- run_at:int4
-- 500
-- 501
-- count:int8 | min:int8 | max:int8
-- 2 | 499 | 500
create table pair (a int, b int, k text, primary key (a, b))
-- CREATE TABLE
create index on pair (k)
-- CREATE INDEX
insert into pair select i / 1000, i % 1000, 'k' || i from generate_series(1999, 0, -1) i
-- INSERT 0 2000
analyze pair
-- ANALYZE
select a, b from pair where (a, b) > (1, 997) for update
-- a:int4 | b:int4
-- 1 | 998
-- 1 | 999
select a, b from pair where (1, 997) <= (a, b) limit 2 for update
-- a:int4 | b:int4
-- 1 | 999
-- 1 | 998
select a, b from pair where (a, b) < (0, 2) for update
-- a:int4 | b:int4
-- 0 | 0
-- 0 | 1
select a, b from pair where (a, b) > (0, 998) and pg_try_advisory_xact_lock(a * 1000 + b) order by a, b limit 3; table held
-- a:int4 | b:int4
-- 0 | 999
-- 1 | 0
-- 1 | 1
-- count:int8 | min:int8 | max:int8
-- 3 | 999 | 1001
select a, b from pair where (a, b) < (1, 1) order by a desc, b desc limit 3
-- a:int4 | b:int4
-- 1 | 0
-- 0 | 999
-- 0 | 998
select a, b from pair where (a, b) >= (0, 999) and (a, b) <= (1, 1) and a >= 0 order by a, b
-- a:int4 | b:int4
-- 0 | 999
-- 1 | 0
-- 1 | 1
select a, b from pair where (a, b, k) > (1, 997, 'a') order by a, b
-- a:int4 | b:int4
-- 1 | 997
-- 1 | 998
-- 1 | 999
select count(*) from pair where (a, b) > (0, null)
-- count:int8
-- 1000
select a, b from pair where a = 1 and (b, k) > (997, 'k1997') order by b
-- a:int4 | b:int4
-- 1 | 998
-- 1 | 999
select a, b from pair where a = 1 and (a, b) > (1, 997) order by b
-- a:int4 | b:int4
-- 1 | 998
-- 1 | 999
select * from (select a, b from pair for update) s where (a, b) > (1, 997)
-- a:int4 | b:int4
-- 1 | 998
-- 1 | 999
select (1, 2) < (1, null), (1, 2) < (2, null), (null, 1) < (2, 2), (1, 2) <= (1, 2), (1, 2) < (1, 2)
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- NULL | t | NULL | t | f
select k from pair where k like 'k199%' limit 1 for update
-- k:text
-- k199
select k from pair where k like 'k19_9' for update
-- k:text
-- k1999
-- k1989
-- k1979
-- k1969
-- k1959
-- k1949
-- k1939
-- k1929
-- k1919
-- k1909
select k from pair where k like 'k199' for update
-- k:text
-- k199
select k from pair where k like 'k\199%' limit 1 for update
-- k:text
-- k199
select k from pair where k like 'k%' limit 1 for update
-- k:text
-- k1999
select k from pair where k like '%199' limit 1 for update
-- k:text
-- k1199
select k from pair where starts_with(k, 'k199') limit 1 for update
-- k:text
-- k199
select k from pair where k ~ '^k199' limit 1 for update
-- k:text
-- k199
select count(*) from pair where k ~ '^k199?'
-- count:int8
-- 111
select count(*) from pair where k ~ '^k199|k5'
-- count:int8
-- 122
select * from (select k from pair for update) s where k like 'k199%' limit 1
-- k:text
-- k199
explain (costs off) select k from pair where k like 'k199%' limit 1 for update
-- QUERY PLAN:text
-- Limit
--   ->  LockRows
--         ->  Index Scan using pair_k_idx on pair
--               Index Cond: ((k >= 'k199'::text) AND (k < 'k19:'::text))
--               Filter: (k ~~ 'k199%'::text)
-- EXPLAIN
explain (costs off) select a from pair where (a, b) > (1, 997) for update
-- QUERY PLAN:text
-- LockRows
--   ->  Index Scan using pair_pkey on pair
--         Index Cond: (ROW(a, b) > ROW(1, 997))
-- EXPLAIN
