create table t (id int primary key, v int)
-- CREATE TABLE
insert into t values (1, 10), (2, 20), (3, 30)
-- INSERT 0 3
create table u (k int primary key, id int, w int)
-- CREATE TABLE
insert into u values (2, 1, 5), (3, 4, 6), (1, 2, 7)
-- INSERT 0 3
create table p (id int primary key, v int) partition by range (id)
-- CREATE TABLE
create table p1 partition of p for values from (minvalue) to (3)
-- CREATE TABLE
create table p2 partition of p for values from (3) to (maxvalue)
-- CREATE TABLE
insert into p values (1, 10), (2, 20), (3, 30)
-- INSERT 0 3
select id from t where v % 2 = 0 union select 4
-- id:int4
-- 1
-- 2
-- 3
-- 4
select id from t where v % 2 = 0 except select id from u where k = 3
-- id:int4
-- 1
-- 2
-- 3
select id from t where v % 2 = 0 intersect select id from t where v % 5 = 0
-- id:int4
-- 1
-- 2
-- 3
select id from u union select id from t
-- id:int4
-- 2
-- 4
-- 1
-- 3
select id from t except select id from u where k = 3
-- id:int4
-- 2
-- 3
-- 1
select id from t where id in (select id from u union select id from t where v % 2 = 0) for share
-- id:int4
-- 1
-- 2
-- 3
select id from p where id in (select 3 union all select id from u) for update
-- id:int4
-- 3
-- 2
-- 1
select id from p where id in (select id from p where v % 2 = 0 except all select 4) for update
-- id:int4
-- 1
-- 2
-- 3
set enable_hashjoin = off
-- SET
set enable_nestloop = off
-- SET
insert into u values (4, null, 0), (5, 2, 0)
-- INSERT 0 2
select u.id, k, v from u left join t using (id) order by u.id desc
-- id:int4 | k:int4 | v:int4
-- NULL | 4 | NULL
-- 4 | 3 | NULL
-- 2 | 1 | 20
-- 2 | 5 | 20
-- 1 | 2 | 10
select id, k from t join u using (id) order by id desc for update
-- id:int4 | k:int4
-- 2 | 1
-- 2 | 5
-- 1 | 2
