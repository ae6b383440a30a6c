create table t (id int primary key, grp text, n int, amount numeric(6, 2))
-- CREATE TABLE
insert into t values (3, 'b', 30, 3.5), (1, 'a', 10, 1.25), (2, 'a', null, 2), (4, null, 30, null)
-- INSERT 0 4
table t
-- id:int4 | grp:text | n:int4 | amount:numeric
-- 3 | b | 30 | 3.50
-- 1 | a | 10 | 1.25
-- 2 | a | NULL | 2.00
-- 4 | NULL | 30 | NULL
select * from t where n = 30
-- id:int4 | grp:text | n:int4 | amount:numeric
-- 3 | b | 30 | 3.50
-- 4 | NULL | 30 | NULL
select t.id, public.t.n from public.t where t.id = 1
-- id:int4 | n:int4
-- 1 | 10
select x.id, x.* from t as x where x.id = 1
-- id:int4 | id:int4 | grp:text | n:int4 | amount:numeric
-- 1 | 1 | a | 10 | 1.25
select t.id from t x
-- ERROR 42P01: invalid reference to FROM-clause entry for table "t"
select y.id from t x
-- ERROR 42P01: missing FROM-clause entry for table "y"
select t.nosuch from t
-- ERROR 42703: column t.nosuch does not exist
select nosuch from t
-- ERROR 42703: column "nosuch" does not exist
select * from nosuch
-- ERROR 42P01: relation "nosuch" does not exist
select "ID" from t
-- ERROR 42703: column "ID" does not exist
select a, b from t u(a, b) order by a
-- a:int4 | b:text
-- 1 | a
-- 2 | a
-- 3 | b
-- 4 | NULL
select * from t u(a, b, c, d, e)
-- ERROR 42P10: table "u" has 4 columns available but 5 columns specified
select ctid, tableoid::regclass, xmax, xmax = 0, xmin <> 0, id from t where ctid = '(0,2)'
-- ctid:tid | tableoid:regclass | xmax:xid | ?column?:bool | ?column?:bool | id:int4
-- (0,2) | t | 0 | t | t | 1
select id from t order by n, id
-- id:int4
-- 1
-- 3
-- 4
-- 2
select id from t order by n desc, id desc
-- id:int4
-- 2
-- 4
-- 3
-- 1
select id from t order by n nulls first, 1
-- id:int4
-- 2
-- 1
-- 3
-- 4
select id from t order by n desc nulls last, id
-- id:int4
-- 3
-- 4
-- 1
-- 2
select id as n from t order by n desc
-- n:int4
-- 4
-- 3
-- 2
-- 1
select id from t order by -id limit 2 offset 1
-- id:int4
-- 3
-- 2
select id from t order by id offset 3
-- id:int4
-- 4
select id from t order by id limit all offset null
-- id:int4
-- 1
-- 2
-- 3
-- 4
select id from t order by id fetch first row only
-- id:int4
-- 1
select id from t limit 0
-- id:int4
select id from t limit -1
-- ERROR 2201W: LIMIT must not be negative
select id from t limit id
-- ERROR 42P10: argument of LIMIT must not contain variables
select id from t order by 2
-- ERROR 42P10: ORDER BY position 2 is not in select list
select id from t order by 'a'
-- ERROR 42601: non-integer constant in ORDER BY
select id x, n x from t order by x
-- ERROR 42702: ORDER BY "x" is ambiguous
select distinct n from t order by n
-- n:int4
-- 10
-- 30
-- NULL
select distinct grp from t order by n
-- ERROR 42P10: for SELECT DISTINCT, ORDER BY expressions must appear in select list
select count(*), count(n), count(distinct n), sum(n), min(n), max(grp), avg(n), sum(amount), avg(amount), sum(id::int8), sum(id::float8) from t
-- count:int8 | count:int8 | count:int8 | sum:int8 | min:int4 | max:text | avg:numeric | sum:numeric | avg:numeric | sum:numeric | sum:float8
-- 4 | 3 | 2 | 70 | 10 | b | 23.3333333333333333 | 6.75 | 2.2500000000000000 | 10 | 10
select count(*), sum(n), min(id), avg(n), array_agg(id), string_agg(grp, ',') from t where false
-- count:int8 | sum:int8 | min:int4 | avg:numeric | array_agg:_int4 | string_agg:text
-- 0 | NULL | NULL | NULL | NULL | NULL
select count(*) filter (where n > 10), bool_and(id > 0), bool_or(id > 9), string_agg(grp, ','), array_agg(n) from t
-- count:int8 | bool_and:bool | bool_or:bool | string_agg:text | array_agg:_int4
-- 2 | t | f | b,a,a | {30,10,NULL,30}
select grp, count(*), sum(n) from t group by grp order by grp
-- grp:text | count:int8 | sum:int8
-- a | 2 | 10
-- b | 1 | 30
-- NULL | 1 | 30
select grp, count(*) from t group by 1 having count(*) > 1
-- grp:text | count:int8
-- a | 2
select id % 2 as odd, max(id) from t group by odd order by max(id) desc
-- odd:int4 | max:int4
-- 0 | 4
-- 1 | 3
select id % 2 + 1 from t group by id % 2 order by 1
-- ?column?:int4
-- 1
-- 2
select * from t group by id order by id limit 1
-- id:int4 | grp:text | n:int4 | amount:numeric
-- 1 | a | 10 | 1.25
select n from t group by grp
-- ERROR 42803: column "t.n" must appear in the GROUP BY clause or be used in an aggregate function
select id, count(*) from t
-- ERROR 42803: column "t.id" must appear in the GROUP BY clause or be used in an aggregate function
select sum(count(*)) from t
-- ERROR 42803: aggregate function calls cannot be nested
select id from t where count(*) > 1
-- ERROR 42803: aggregate functions are not allowed in WHERE
select sum(grp) from t
-- ERROR 42883: function sum(text) does not exist
select count() from t
-- ERROR 42809: count(*) must be used to call a parameterless aggregate function
select coalesce(sum(n), 0) = 70 as holds from t
-- holds:bool
-- t
select 1 having false
-- ?column?:int4
select id from t where id in (4, 2, 3, 9, null) order by id
-- id:int4
-- 2
-- 3
-- 4
select id from t where id = 3000000000
-- id:int4
select id from t where id = 4294967297
-- id:int4
select id from t where id = 1.0
-- id:int4
-- 1
select id from t where id = null
-- id:int4
select id from t where 2 = id and n is null
-- id:int4
-- 2
select id from t where id = (select max(id) from t)
-- id:int4
-- 4
select id from t where id in (select n / 10 from t) order by id
-- id:int4
-- 1
-- 3
select id from t where id not in (select n / 10 from t)
-- id:int4
select id from t where amount in (select id from t)
-- id:int4
-- 2
select id from t a where exists (select 1 from t b where b.n = a.n and b.id <> a.id) order by id
-- id:int4
-- 3
-- 4
select id, (select count(*) from t b where b.id < a.id) from t a order by id
-- id:int4 | count:int8
-- 1 | 0
-- 2 | 1
-- 3 | 2
-- 4 | 3
select * from (select id, n from t where n is not null order by id limit 2) s where id > 1
-- id:int4 | n:int4
-- 3 | 30
select count(*) from (select distinct grp from t)
-- count:int8
-- 3
values (1, 'a'), (2.5, null)
-- column1:numeric | column2:text
-- 1 | a
-- 2.5 | NULL
select * from (values (1), (2)) v(x) order by x desc
-- x:int4
-- 2
-- 1
values (1), (1, 2)
-- ERROR 42601: VALUES lists must all be the same length
values (1), (true)
-- ERROR 42804: VALUES types integer and boolean cannot be matched
select * from generate_series(1, 7, 3)
-- generate_series:int4
-- 1
-- 4
-- 7
select g, g.g from generate_series(3, 1, -2) g
-- g:int4 | g:int4
-- 3 | 3
-- 1 | 1
select x from generate_series(1::int8, 2) as g(x)
-- x:int8
-- 1
-- 2
select generate_series(1, 3) % 2
-- ?column?:int4
-- 1
-- 0
-- 1
select id, generate_series(1, id) from t where id < 3 order by 1, 2
-- id:int4 | generate_series:int4
-- 1 | 1
-- 2 | 1
-- 2 | 2
select * from generate_series(2147483646, 2147483647)
-- generate_series:int4
-- 2147483646
-- 2147483647
select * from generate_series(1, null)
-- generate_series:int4
select * from generate_series(1, 2, 0)
-- ERROR 22023: step size cannot equal zero
select * from lower('A')
-- lower:text
-- a
select 1 where generate_series(1, 2) = 1
-- ERROR 0A000: set-returning functions are not allowed in WHERE
select g from generate_series(1, 5000) g order by g % 1000 desc, g limit 3
-- g:int4
-- 999
-- 1999
-- 2999
select count(*) from generate_series(1, 100) g where g in (select 2 * h from generate_series(1, 20) h)
-- count:int8
-- 20
with a as (select id from t where id < 3), b(x) as (select id + 1 from a) select x, (select count(*) from a) from b order by x
-- x:int4 | count:int8
-- 2 | 2
-- 3 | 2
with a as (select 1), a as (select 2) select 1
-- ERROR 42712: WITH query name "a" specified more than once
select id from t where id = 1 for update of t nowait
-- id:int4
-- 1
select id from t order by id for no key update skip locked limit 1
-- id:int4
-- 1
select id from t for update of u
-- ERROR 42P01: relation "u" in FOR UPDATE clause not found in FROM clause
select count(*) from t for update
-- ERROR 0A000: FOR UPDATE is not allowed with aggregate functions
select distinct id from t for share
-- ERROR 0A000: FOR SHARE is not allowed with DISTINCT clause
select grp from t group by grp for key share
-- ERROR 0A000: FOR KEY SHARE is not allowed with GROUP BY clause
select 1 for update
-- ?column?:int4
-- 1
select * from generate_series(1, 2, 0.5)
-- generate_series:numeric
-- 1
-- 1.5
-- 2.0
select (with w as (select 1 as x) select x from w)
-- x:int4
-- 1
select (with w as (select g as x) select (select max(x) from w)) from generate_series(1, 2) g
-- max:int4
-- 1
-- 2
select (with w as (select g as x), v as (select x from w) select 2 in (select x from v)) from generate_series(1, 2) g
-- ?column?:bool
-- f
-- t
create table shadowed as select 1 as x
-- SELECT 1
with shadowed as (select 2 as x) select x, (select x from public.shadowed) from shadowed
-- x:int4 | x:int4
-- 2 | 1
