create table t (id int primary key, a int, s text, x numeric, f float8, done bool) with (autovacuum_enabled = off)
-- CREATE TABLE
insert into t select g * 7 % 1000, nullif(g % 10, 0), 'K' || g % 300, (g - 500) / 8.0, (500 - g) * 0.5, g % 50 <> 0 from generate_series(1, 1000) g
-- INSERT 0 1000
create index t_a on t (a desc nulls last, id)
-- CREATE INDEX
create index t_s on t (lower(s))
-- CREATE INDEX
create index t_x on t (x)
-- CREATE INDEX
create index t_f on t (f desc)
-- CREATE INDEX
create index t_open on t (id) where not done and a is null
-- CREATE INDEX
select id, s from t where id in (21, 7, 14)
-- id:int4 | s:text
-- 7 | K1
-- 14 | K2
-- 21 | K3
select id, s from t where id between 10 and 13
-- id:int4 | s:text
-- 10 | K130
-- 11 | K273
-- 12 | K116
-- 13 | K259
select id, s from t order by id desc limit 2
-- id:int4 | s:text
-- 999 | K257
-- 998 | K114
select id, s from t where a in (2, 3) and id < 30 order by a desc nulls last, id
-- id:int4 | s:text
-- 1 | K143
-- 11 | K273
-- 21 | K3
-- 4 | K272
-- 14 | K2
-- 24 | K132
select id, s from t where a = 4 order by id desc limit 2
-- id:int4 | s:text
-- 998 | K114
-- 988 | K284
select id, s from t where a < 2 order by a nulls first, id desc limit 2
-- id:int4 | s:text
-- 997 | K271
-- 987 | K141
select id, s from t where a is null and id > 970
-- id:int4 | s:text
-- 980 | K140
-- 990 | K270
select id, s from t where lower(s) = 'k17'
-- id:int4 | s:text
-- 119 | K17
-- 219 | K17
-- 319 | K17
-- 419 | K17
select id, x from t where x > -0.25 and x <= 0.125 order by x
-- id:int4 | x:numeric
-- 493 | -0.12500000000000000000
-- 500 | 0.00000000000000000000
-- 507 | 0.12500000000000000000
select id, f from t where f >= -1 and f < 0.5 order by f
-- id:int4 | f:float8
-- 514 | -1
-- 507 | -0.5
-- 500 | 0
select id, s from t where a is null and not done order by id limit 2
-- id:int4 | s:text
-- 0 | K100
-- 50 | K150
select id, s from t where id = 700 or x = -62
-- id:int4 | s:text
-- 28 | K4
-- 700 | K100
select id, s from t where id = 14 or id = 7
-- id:int4 | s:text
-- 7 | K1
-- 14 | K2
analyze t
-- ANALYZE
select id, s from t where id in (21, 7, 14)
-- id:int4 | s:text
-- 7 | K1
-- 14 | K2
-- 21 | K3
select id, s from t where id between 10 and 13
-- id:int4 | s:text
-- 10 | K130
-- 11 | K273
-- 12 | K116
-- 13 | K259
select id, s from t order by id desc limit 2
-- id:int4 | s:text
-- 999 | K257
-- 998 | K114
select id, s from t where a in (2, 3) and id < 30 order by a desc nulls last, id
-- id:int4 | s:text
-- 1 | K143
-- 11 | K273
-- 21 | K3
-- 4 | K272
-- 14 | K2
-- 24 | K132
select id, s from t where a = 4 order by id desc limit 2
-- id:int4 | s:text
-- 998 | K114
-- 988 | K284
select id, s from t where a < 2 order by a nulls first, id desc limit 2
-- id:int4 | s:text
-- 997 | K271
-- 987 | K141
select id, s from t where a is null and id > 970
-- id:int4 | s:text
-- 980 | K140
-- 990 | K270
select id, s from t where lower(s) = 'k17'
-- id:int4 | s:text
-- 119 | K17
-- 219 | K17
-- 319 | K17
-- 419 | K17
select id, x from t where x > -0.25 and x <= 0.125 order by x
-- id:int4 | x:numeric
-- 493 | -0.12500000000000000000
-- 500 | 0.00000000000000000000
-- 507 | 0.12500000000000000000
select id, f from t where f >= -1 and f < 0.5 order by f
-- id:int4 | f:float8
-- 514 | -1
-- 507 | -0.5
-- 500 | 0
select id, s from t where a is null and not done order by id limit 2
-- id:int4 | s:text
-- 0 | K100
-- 50 | K150
select id, s from t where id = 700 or x = -62
-- id:int4 | s:text
-- 28 | K4
-- 700 | K100
select id, s from t where id = 14 or id = 7
-- id:int4 | s:text
-- 7 | K1
-- 14 | K2
create table small (id int primary key, v int) with (autovacuum_enabled = off)
-- CREATE TABLE
insert into small values (2, 0), (1, 0)
-- INSERT 0 2
explain (costs off) select v from small where id = 1
-- QUERY PLAN:text
-- Index Scan using small_pkey on small
--   Index Cond: (id = 1)
-- EXPLAIN
analyze small
-- ANALYZE
explain (costs off) select v from small where id = 1
-- QUERY PLAN:text
-- Seq Scan on small
--   Filter: (id = 1)
-- EXPLAIN
set enable_seqscan = off
-- SET
explain (costs off) select v from small where id = 1
-- QUERY PLAN:text
-- Index Scan using small_pkey on small
--   Index Cond: (id = 1)
-- EXPLAIN
