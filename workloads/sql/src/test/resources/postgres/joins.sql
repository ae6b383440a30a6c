create table a (id int primary key, x int, v text); create table b (id int primary key, a_id int, w int)
-- CREATE TABLE
-- CREATE TABLE
insert into a values (3, 1, 'c'), (1, 1, 'a'), (2, null, 'b'), (4, 2, 'd'); insert into b values (10, 1, 5), (11, 1, 6), (12, 3, null), (13, 9, 7), (14, null, 8)
-- INSERT 0 4
-- INSERT 0 5
select * from a join b on a.id = b.a_id
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 1 | 1 | a | 10 | 1 | 5
-- 1 | 1 | a | 11 | 1 | 6
-- 3 | 1 | c | 12 | 3 | NULL
select * from a left join b on a.id = b.a_id and w > 5
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 1 | 1 | a | 11 | 1 | 6
-- 2 | NULL | b | NULL | NULL | NULL
-- 4 | 2 | d | NULL | NULL | NULL
-- 3 | 1 | c | NULL | NULL | NULL
select * from a right join b on a.id = b.a_id
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 1 | 1 | a | 10 | 1 | 5
-- 1 | 1 | a | 11 | 1 | 6
-- 3 | 1 | c | 12 | 3 | NULL
-- NULL | NULL | NULL | 13 | 9 | 7
-- NULL | NULL | NULL | 14 | NULL | 8
select * from a full join b on a.id = b.a_id order by 1, 4
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 1 | 1 | a | 10 | 1 | 5
-- 1 | 1 | a | 11 | 1 | 6
-- 2 | NULL | b | NULL | NULL | NULL
-- 3 | 1 | c | 12 | 3 | NULL
-- 4 | 2 | d | NULL | NULL | NULL
-- NULL | NULL | NULL | 13 | 9 | 7
-- NULL | NULL | NULL | 14 | NULL | 8
select * from a full join b on a.id < b.a_id
-- ERROR 0A000: FULL JOIN is only supported with merge-joinable or hash-joinable join conditions
select count(*) from a full join b on false
-- count:int8
-- 9
select * from a left join b on a.id = b.a_id where b.id is null
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 2 | NULL | b | NULL | NULL | NULL
-- 4 | 2 | d | NULL | NULL | NULL
select * from a natural full join (values (1, 'one'), (7, 'seven')) n (id, word) order by id
-- id:int4 | x:int4 | v:text | word:text
-- 1 | 1 | a | one
-- 2 | NULL | b | NULL
-- 3 | 1 | c | NULL
-- 4 | 2 | d | NULL
-- 7 | NULL | NULL | seven
select id, p.id, q.id from a p right join a q using (id, x) order by 1
-- id:int4 | id:int4 | id:int4
-- 1 | 1 | 1
-- 2 | NULL | 2
-- 3 | 3 | 3
-- 4 | 4 | 4
select j.* from (a join b using (id)) j
-- id:int4 | x:int4 | v:text | a_id:int4 | w:int4
select count(*) from a, b, a c cross join b d
-- count:int8
-- 400
select * from a left join (select a_id, 1 as one, coalesce(w, 0) as w from b) s on s.a_id = a.id order by 1, 6
-- id:int4 | x:int4 | v:text | a_id:int4 | one:int4 | w:int4
-- 1 | 1 | a | 1 | 1 | 5
-- 1 | 1 | a | 1 | 1 | 6
-- 2 | NULL | b | NULL | NULL | NULL
-- 3 | 1 | c | 3 | 1 | 0
-- 4 | 2 | d | NULL | NULL | NULL
select * from a left join (select 2 as two) s on s.two = a.id order by 1
-- id:int4 | x:int4 | v:text | two:int4
-- 1 | 1 | a | NULL
-- 2 | NULL | b | 2
-- 3 | 1 | c | NULL
-- 4 | 2 | d | NULL
select a.id, s.* from a left join lateral (select w from b where a_id = a.id order by w desc limit 1) s on true order by 1
-- id:int4 | w:int4
-- 1 | 6
-- 2 | NULL
-- 3 | NULL
-- 4 | NULL
select a.id, g from a, generate_series(1, a.x) g order by 1, 2
-- id:int4 | g:int4
-- 1 | 1
-- 3 | 1
-- 4 | 1
-- 4 | 2
select * from unnest(array[1, 2, 3], array['a', 'b']) with ordinality u (n, s, place)
-- n:int4 | s:text | place:int8
-- 1 | a | 1
-- 2 | b | 2
-- 3 | NULL | 3
select generate_series(1, 2), generate_series(1, 3)
-- generate_series:int4 | generate_series:int4
-- 1 | 1
-- 2 | 2
-- NULL | 3
select a.id, a.v, count(b.id) from a left join b on a_id = a.id group by a.id order by 1
-- id:int4 | v:text | count:int8
-- 1 | a | 2
-- 2 | b | 0
-- 3 | c | 1
-- 4 | d | 0
select b.id from a join b on a_id = a.id group by a.id
-- ERROR 42803: column "b.id" must appear in the GROUP BY clause or be used in an aggregate function
select distinct on (a_id) a_id, w from b order by a_id, w desc
-- a_id:int4 | w:int4
-- 1 | 6
-- 3 | NULL
-- 9 | 7
-- NULL | 8
select distinct on (a_id) a_id, w from b order by w
-- ERROR 42P10: SELECT DISTINCT ON expressions must match initial ORDER BY expressions
select id from a, b
-- ERROR 42702: column reference "id" is ambiguous
select * from a, a
-- ERROR 42712: table name "a" specified more than once
select * from a join b on c.id = 1, a c
-- ERROR 42P01: missing FROM-clause entry for table "c"
select * from a, (select a.id) s
-- ERROR 42P01: invalid reference to FROM-clause entry for table "a"
select * from a join b using (w)
-- ERROR 42703: column "w" specified in USING clause does not exist in left table
select * from a join b on 1
-- ERROR 42804: argument of JOIN/ON must be type boolean, not type integer
select * from a where (id, 5) in (select a_id, w from b)
-- id:int4 | x:int4 | v:text
-- 1 | 1 | a
select id, (id, x) not in (select a_id, w - 4 from b) from a order by 1
-- id:int4 | ?column?:bool
-- 1 | f
-- 2 | NULL
-- 3 | NULL
-- 4 | t
select id from a where x = 2 or exists (select from b where a_id = a.id) order by 1
-- id:int4
-- 1
-- 3
-- 4
select id from a where not exists (select from b where a_id = a.id and w > a.x) order by 1
-- id:int4
-- 2
-- 3
-- 4
select id from a where id >= all (select a_id from b where a_id < 4) order by 1
-- id:int4
-- 3
-- 4
select * from ((select 1, 2) o left join (select id, x from a where id = 1) s on false) left join b on b.a_id = s.id
-- ?column?:int4 | ?column?:int4 | id:int4 | x:int4 | id:int4 | a_id:int4 | w:int4
-- 1 | 2 | NULL | NULL | NULL | NULL | NULL
select count(*) from a left join (select id from a where id = 1) s on a.id = s.id where not exists (select from b where b.a_id = s.id)
-- count:int8
-- 3
select id from a union select a_id from b order by 1
-- id:int4
-- 1
-- 2
-- 3
-- 4
-- 9
-- NULL
select x from a union all select 7.5 union all select '8'
-- x:numeric
-- 1
-- 1
-- NULL
-- 2
-- 7.5
-- 8
select x from a intersect all select a_id from b order by 1
-- x:int4
-- 1
-- 1
-- NULL
select a_id from b except all select id from a order by 1
-- a_id:int4
-- 1
-- 9
-- NULL
select 1 union select 2 intersect select 3 except select 4
-- ?column?:int4
-- 1
(select id from a order by id desc limit 1) union all (select id from b order by id limit 1) order by 1 desc
-- id:int4
-- 10
-- 4
select 1 union select 1, 2
-- ERROR 42601: each UNION query must have the same number of columns
select 1 union select v from a
-- ERROR 42804: UNION types integer and text cannot be matched
select 1 union select 2 for update
-- ERROR 0A000: FOR UPDATE is not allowed with UNION/INTERSECT/EXCEPT
(select 1 limit 1) limit 2
-- ERROR 42601: multiple LIMIT clauses not allowed
with s as (select id from a where id < 3) select * from s p join s q on p.id < q.id
-- id:int4 | id:int4
-- 1 | 2
with s as materialized (select * from a) select v from s where id = 1
-- v:text
-- a
select * from a left join b on a_id = a.id for update
-- ERROR 0A000: FOR UPDATE cannot be applied to the nullable side of an outer join
select a.id from a left join b on a_id = a.id where w = 5 for update
-- id:int4
-- 1
select * from a, b for update of c
-- ERROR 42P01: relation "c" in FOR UPDATE clause not found in FROM clause
select * from (a join b on true) j for update of j
-- ERROR 0A000: FOR UPDATE cannot be applied to a join
select * from generate_series(1, 1) g for update of g
-- ERROR 0A000: FOR UPDATE cannot be applied to a function
with s as (select 1) select * from s for update of s
-- ERROR 0A000: FOR UPDATE cannot be applied to a WITH query
select * from (select count(*) from a) s for update
-- ERROR 0A000: FOR UPDATE is not allowed with aggregate functions
select * from (select * from a) s where id = 1 for share for update of s
-- id:int4 | x:int4 | v:text
-- 1 | 1 | a
select a::text, (a).v, count(b) from a left join b on false where a.id = 1 group by a.id
-- a:text | v:text | count:int8
-- (1,1,a) | a | 0
select 1 and, 2 desc, 3 user, 4 left, 5 table
-- and:int4 | desc:int4 | user:int4 | left:int4 | table:int4
-- 1 | 2 | 3 | 4 | 5
update a set v = v || w from b where a_id = a.id and w = 5 returning *
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- 1 | 1 | a5 | 10 | 1 | 5
-- UPDATE 1
update a set x = 0 from b where a_id = a.id returning a.id
-- id:int4
-- 1
-- 3
-- UPDATE 2
update a set x = 5 where id = 4 returning old.x, new.x, (select old.x + new.x), old::text, x
-- x:int4 | x:int4 | ?column?:int4 | old:text | x:int4
-- 2 | 5 | 7 | (4,2,d) | 5
-- UPDATE 1
update a set x = 1 from a where true
-- ERROR 42712: table name "a" specified more than once
insert into a values (4, 6), (5, 6) on conflict (id) do update set x = excluded.x returning old.x, new.x, old is null
-- x:int4 | x:int4 | ?column?:bool
-- 5 | 6 | f
-- NULL | 6 | t
-- INSERT 0 2
delete from a using b where a.id = b.w returning a.id, b.id, new.id
-- id:int4 | id:int4 | id:int4
-- 5 | 10 | NULL
-- DELETE 1
merge into a using (values (1, 0), (2, 2), (3, 3), (8, 8)) s (id, x) on a.id = s.id when matched and s.x = 0 then delete when matched and s.x = 3 then do nothing when matched then update set x = s.x when not matched then insert (id, x) values (s.id, s.x) returning merge_action(), *
-- merge_action:text | id:int4 | x:int4 | id:int4 | x:int4 | v:text
-- DELETE | 1 | 0 | 1 | 0 | a5
-- UPDATE | 2 | 2 | 2 | 2 | b
-- INSERT | 8 | 8 | 8 | 8 | NULL
-- MERGE 3
merge into a using (select 2 as id) s on a.id = s.id when not matched by source and a.id > 3 then update set v = 'gone' returning s.id, old.v, a.*
-- id:int4 | v:text | id:int4 | x:int4 | v:text
-- NULL | d | 4 | 6 | gone
-- NULL | NULL | 8 | 8 | gone
-- MERGE 2
merge into a using (values (2), (2)) s (id) on a.id = s.id when matched then update set x = 9
-- ERROR 21000: MERGE command cannot affect row a second time
merge into a using b on false when not matched then insert values (a.id)
-- ERROR 42P01: invalid reference to FROM-clause entry for table "a"
merge into a using b on false when not matched by source then update set x = b.w
-- ERROR 42P01: invalid reference to FROM-clause entry for table "b"
merge into a using b on true when matched then delete when matched then do nothing
-- ERROR 42601: unreachable WHEN clause specified after unconditional WHEN clause
merge into a using a on true when matched then delete
-- ERROR 42712: name "a" specified more than once
select merge_action()
-- ERROR 42601: MERGE_ACTION() can only be used in the RETURNING list of a MERGE command
with m as (merge into a using b on a.id = b.id when not matched and w > 6 then insert values (b.id) returning a.id) select * from m order by 1
-- id:int4
-- 13
-- 14
table a
-- id:int4 | x:int4 | v:text
-- 3 | 0 | c
-- 2 | 2 | b
-- 4 | 6 | gone
-- 8 | 8 | gone
-- 13 | NULL | NULL
-- 14 | NULL | NULL
create table k (f int, k int); create unique index on k (f) where k > 0; insert into k values (1, 1)
-- CREATE TABLE
-- CREATE INDEX
-- INSERT 0 1
insert into k values (1, 2) on conflict (f) where k > 1 do nothing
-- INSERT 0 0
insert into k values (1, 2) on conflict (f) where 0 < k and f = 1 do nothing
-- INSERT 0 0
insert into k values (1, 2) on conflict (f) where k > -1 do nothing
-- ERROR 42P10: there is no unique or exclusion constraint matching the ON CONFLICT specification
create table big as select g as id, g % 7 as r, 'n' || g % 5 as name from generate_series(1, 3000) g
-- SELECT 3000
select r, count(*) from big group by r
-- r:int4 | count:int8
-- 3 | 429
-- 5 | 428
-- 4 | 429
-- 0 | 428
-- 6 | 428
-- 2 | 429
-- 1 | 429
select distinct v, x from a
-- v:text | x:int4
-- NULL | NULL
-- gone | 8
-- b | 2
-- gone | 6
-- c | 0
select distinct name from big
-- name:text
-- n2
-- n0
-- n4
-- n1
-- n3
select id % 40 from big group by 1
-- ?column?:int4
-- 22
-- 11
-- 9
-- 15
-- 26
-- 19
-- 30
-- 21
-- 3
-- 17
-- 37
-- 28
-- 5
-- 29
-- 4
-- 34
-- 0
-- 10
-- 35
-- 6
-- 39
-- 36
-- 31
-- 14
-- 13
-- 2
-- 16
-- 32
-- 7
-- 38
-- 12
-- 24
-- 25
-- 20
-- 33
-- 1
-- 18
-- 27
-- 23
-- 8
select count(*), sum(q.id) from big p, big q where p.id * 0 = 0 and p.r * 0 = 0 and q.id * 0 = 0 and q.r * 0 = 0 and p.id = q.id
-- count:int8 | sum:int8
-- 3000 | 4501500
explain (costs off) select * from a join b on a.id = b.a_id where b.id = 10 for update of b
-- QUERY PLAN:text
-- LockRows
--   ->  Nested Loop
--         ->  Index Scan using b_pkey on b
--               Index Cond: (id = 10)
--         ->  Index Scan using a_pkey on a
--               Index Cond: (id = b.a_id)
-- EXPLAIN
explain (costs off) update a set x = 1 from b where a.id = b.a_id
-- QUERY PLAN:text
-- Update on a
--   ->  Hash Join
--         Hash Cond: (b.a_id = a.id)
--         ->  Seq Scan on b
--         ->  Hash
--               ->  Seq Scan on a
-- EXPLAIN
explain (costs off) delete from a where not exists (select from b where a_id = a.id)
-- QUERY PLAN:text
-- Delete on a
--   ->  Hash Right Anti Join
--         Hash Cond: (b.a_id = a.id)
--         ->  Seq Scan on b
--         ->  Hash
--               ->  Seq Scan on a
-- EXPLAIN
explain (costs off) select id from a where id = (select max(w) from b) order by v desc limit 1
-- QUERY PLAN:text
-- Limit
--   InitPlan 1
--     ->  Aggregate
--           ->  Seq Scan on b
--   ->  Sort
--         Sort Key: a.v DESC
--         ->  Index Scan using a_pkey on a
--               Index Cond: (id = (InitPlan 1).col1)
-- EXPLAIN
set enable_hashjoin = off
-- SET
explain (costs off) select * from a join b on a.id = b.id
-- QUERY PLAN:text
-- Merge Join
--   Merge Cond: (a.id = b.id)
--   ->  Index Scan using a_pkey on a
--   ->  Index Scan using b_pkey on b
-- EXPLAIN
select * from a full join b on a.id = b.a_id
-- id:int4 | x:int4 | v:text | id:int4 | a_id:int4 | w:int4
-- NULL | NULL | NULL | 10 | 1 | 5
-- NULL | NULL | NULL | 11 | 1 | 6
-- 2 | 2 | b | NULL | NULL | NULL
-- 3 | 0 | c | 12 | 3 | NULL
-- 4 | 6 | gone | NULL | NULL | NULL
-- 8 | 8 | gone | NULL | NULL | NULL
-- NULL | NULL | NULL | 13 | 9 | 7
-- NULL | NULL | NULL | 14 | NULL | 8
-- 13 | NULL | NULL | NULL | NULL | NULL
-- 14 | NULL | NULL | NULL | NULL | NULL
set enable_mergejoin = off
-- SET
select a.id, b.id from a left join b on a.id = b.a_id
-- id:int4 | id:int4
-- 3 | 12
-- 2 | NULL
-- 4 | NULL
-- 8 | NULL
-- 13 | NULL
-- 14 | NULL
create table p (id int primary key, n int) partition by range (id); create table p1 partition of p for values from (0) to (3); create table p2 partition of p default; insert into p select g, g from generate_series(1, 4) g
-- CREATE TABLE
-- CREATE TABLE
-- CREATE TABLE
-- INSERT 0 4
update p set id = p.id + 10 from b where p.id = b.a_id returning p.tableoid::regclass, old.id, new.id
-- tableoid:regclass | id:int4 | id:int4
-- p2 | 1 | 11
-- p2 | 3 | 13
-- UPDATE 2
create table base (id int primary key); create table heir () inherits (base); insert into base values (1); insert into heir values (1)
-- CREATE TABLE
-- CREATE TABLE
-- INSERT 0 1
-- INSERT 0 1
select count(*) from b where a_id in (select id from base)
-- count:int8
-- 2
select count(*) from b join base on base.id = b.a_id
-- count:int8
-- 4
reset all; create table q (id int primary key, due int) partition by range (id); create table q2 partition of q for values from (500) to (2000); create table q1 partition of q for values from (0) to (500); create index on q (due); insert into q select g, g * 7 % 1009 from generate_series(1, 1000) g
-- RESET
-- CREATE TABLE
-- CREATE TABLE
-- CREATE TABLE
-- CREATE INDEX
-- INSERT 0 1000
begin; select id from q where pg_try_advisory_xact_lock(id) order by id desc limit 2 for update; select count(*) from pg_locks where locktype = 'advisory'; commit
-- BEGIN
-- id:int4
-- 1000
-- 999
-- count:int8
-- 2
-- COMMIT
begin; select id from q where pg_try_advisory_xact_lock(id) order by due limit 3 for update; select count(*) from pg_locks where locktype = 'advisory'; commit
-- BEGIN
-- id:int4
-- 865
-- 721
-- 577
-- count:int8
-- 4
-- COMMIT
select id from q order by id offset 497 limit 4
-- id:int4
-- 498
-- 499
-- 500
-- 501
