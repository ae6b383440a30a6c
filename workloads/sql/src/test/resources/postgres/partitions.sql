create table r (id int primary key, v text check (v <> 'bad')) partition by range (id)
-- CREATE TABLE
create table r2 partition of r for values from (10) to (20)
-- CREATE TABLE
create table r1 partition of r for values from (minvalue) to (10)
-- CREATE TABLE
create table r3 partition of r for values from (15) to (30)
-- ERROR 42P17: partition "r3" would overlap partition "r2"
create table r3 partition of r for values from (30) to (30)
-- ERROR 42P17: empty range bound specified for partition "r3"
create table r3 partition of r for values in (30)
-- ERROR 42P16: invalid bound specification for a range partition
create table r3 partition of r1 for values in (30)
-- ERROR 42P17: "r1" is not partitioned
insert into r values (15, 'b'), (1, 'a') returning tableoid::regclass, *
-- tableoid:regclass | id:int4 | v:text
-- r2 | 15 | b
-- r1 | 1 | a
-- INSERT 0 2
insert into r values (20)
-- ERROR 23514: no partition of relation "r" found for row
insert into r1 values (12)
-- ERROR 23514: new row for relation "r1" violates partition constraint
insert into r values (1)
-- ERROR 23505: duplicate key value violates unique constraint "r1_pkey"
insert into r values (2, 'bad')
-- ERROR 23514: new row for relation "r1" violates check constraint "r_v_check"
create table rest partition of r default
-- CREATE TABLE
create table rest2 partition of r default
-- ERROR 42P17: partition "rest2" conflicts with existing default partition "rest"
insert into r values (25, 'c'), (99, 'd')
-- INSERT 0 2
create table r3 partition of r for values from (20) to (30)
-- ERROR 23514: updated partition constraint for default partition "rest" would be violated by some row
select tableoid::regclass, * from r
-- tableoid:regclass | id:int4 | v:text
-- r1 | 1 | a
-- r2 | 15 | b
-- rest | 25 | c
-- rest | 99 | d
select id from r where id >= 10 and id < 20
-- id:int4
-- 15
select id from r where id in (99, 1)
-- id:int4
-- 1
-- 99
select id from r where id > 15 or id = 1
-- id:int4
-- 1
-- 25
-- 99
select count(*) from only r
-- count:int8
-- 0
update r set id = id + 10 where id = 1 returning tableoid::regclass, *
-- tableoid:regclass | id:int4 | v:text
-- r2 | 11 | a
-- UPDATE 1
update r2 set id = 1 where id = 11
-- ERROR 23514: new row for relation "r2" violates partition constraint
update r set id = 25 where id = 11
-- ERROR 23505: duplicate key value violates unique constraint "rest_pkey"
insert into r values (11, 'x') on conflict (id) do update set v = r.v || excluded.v returning *
-- id:int4 | v:text
-- 11 | ax
-- INSERT 0 1
insert into r values (11, 'x') on conflict (id) do update set id = 1
-- ERROR 0A000: invalid ON UPDATE specification
delete from r where id = 99 returning *
-- id:int4 | v:text
-- 99 | d
-- DELETE 1
create unique index on r (v)
-- ERROR 0A000: unique constraint on partitioned table must include all partitioning columns
create table loose (v text constraint r_v_check check (v <> 'bad'), id int not null)
-- CREATE TABLE
insert into loose values ('z', 45), ('y', 55)
-- INSERT 0 2
alter table r attach partition loose for values from (40) to (50)
-- ERROR 23514: partition constraint of relation "loose" is violated by some row
alter table r attach partition loose for values from (40) to (60)
-- ALTER TABLE
insert into r values (45)
-- ERROR 23505: duplicate key value violates unique constraint "loose_pkey"
update r set id = 41 where id = 15 returning *
-- id:int4 | v:text
-- 41 | b
-- UPDATE 1
select * from r where id > 40 order by id for update
-- id:int4 | v:text
-- 41 | b
-- 45 | z
-- 55 | y
table loose
-- v:text | id:int4
-- z | 45
-- y | 55
-- b | 41
alter table r detach partition loose
-- ALTER TABLE
insert into loose values ('bad', 1)
-- ERROR 23514: new row for relation "loose" violates check constraint "r_v_check"
select count(*) from r
-- count:int8
-- 2
create table wrong (id bigint not null, v text)
-- CREATE TABLE
alter table r attach partition wrong for values from (70) to (80)
-- ERROR 42804: child table "wrong" has different type for column "id"
create table child (r_id int references r on update cascade)
-- CREATE TABLE
insert into child values (11)
-- INSERT 0 1
insert into child values (12)
-- ERROR 23503: insert or update on table "child" violates foreign key constraint "child_r_id_fkey"
update r set id = 2 where id = 11
-- UPDATE 1
table child
-- r_id:int4
-- 2
drop table child
-- DROP TABLE
drop table r2
-- DROP TABLE
truncate r
-- TRUNCATE TABLE
drop table r
-- DROP TABLE
table r1
-- ERROR 42P01: relation "r1" does not exist
create table l (k text, n int) partition by list (k)
-- CREATE TABLE
create table l_ab partition of l for values in ('b', 'a') partition by range (n)
-- CREATE TABLE
create table l_ab_low partition of l_ab for values from (0) to (10)
-- CREATE TABLE
create table l_ab_high partition of l_ab for values from (10) to (maxvalue)
-- CREATE TABLE
create table l_null partition of l for values in (null, 'c')
-- CREATE TABLE
create table l_again partition of l for values in ('a')
-- ERROR 42P17: partition "l_again" would overlap partition "l_ab"
insert into l values ('a', 11), (null, 1), ('b', 1)
-- INSERT 0 3
insert into l values ('a', -1)
-- ERROR 23514: no partition of relation "l_ab" found for row
insert into l_ab values ('c', 1)
-- ERROR 23514: new row for relation "l_ab" violates partition constraint
update l_ab set k = 'c'
-- ERROR 23514: new row for relation "l_ab" violates partition constraint
update l set k = 'c' where n = 11
-- UPDATE 1
select tableoid::regclass, * from l
-- tableoid:regclass | k:text | n:int4
-- l_ab_low | b | 1
-- l_null | NULL | 1
-- l_null | c | 11
select n from l where k > 'b'
-- n:int4
-- 11
select n from l where k is null
-- n:int4
-- 1
prepare by_key as select n from l where k = $1 and n = $2
-- PREPARE
execute by_key('b', 1)
-- n:int4
-- 1
execute by_key(null, 1)
-- n:int4
create table two (a int, b int) partition by range (a, b)
-- CREATE TABLE
create table two_1 partition of two for values from (1, minvalue) to (2, 5)
-- CREATE TABLE
create table two_2 partition of two for values from (2, 5) to (maxvalue, maxvalue)
-- CREATE TABLE
insert into two values (2, 4), (2, 5), (1, 99)
-- INSERT 0 3
select tableoid::regclass, * from two where a = 2
-- tableoid:regclass | a:int4 | b:int4
-- two_1 | 2 | 4
-- two_2 | 2 | 5
create table h (id bigint, name text) partition by hash (id)
-- CREATE TABLE
create table h0 partition of h for values with (modulus 2, remainder 0)
-- CREATE TABLE
create table h1 partition of h for values with (modulus 4, remainder 1)
-- CREATE TABLE
create table h3 partition of h for values with (modulus 3, remainder 1)
-- ERROR 42P17: every hash partition modulus must be a factor of the next larger modulus
create table h3 partition of h for values with (modulus 4, remainder 2)
-- ERROR 42P17: partition "h3" would overlap partition "h0"
create table h3 partition of h for values with (modulus 4, remainder 3)
-- CREATE TABLE
insert into h select g * g * g * g * g * g * g from generate_series(-20, 30) g
-- ERROR 22003: integer out of range
select tableoid::regclass, count(*), sum(id) from h group by 1 order by 1
-- tableoid:regclass | count:int8 | sum:numeric
select id from h where id = 128
-- id:int8
create table ht (name text, n int) partition by hash (name, n)
-- CREATE TABLE
create table ht0 partition of ht for values with (modulus 3, remainder 0); create table ht1 partition of ht for values with (modulus 3, remainder 1); create table ht2 partition of ht for values with (modulus 3, remainder 2)
-- CREATE TABLE
-- CREATE TABLE
-- CREATE TABLE
insert into ht select repeat('é', g % 2) || substr('the quick brown fox jumps over it', 1, g), nullif(g, 3) from generate_series(0, 30) g
-- INSERT 0 31
select tableoid::regclass, array_agg(n) from ht group by 1 order by 1
-- tableoid:regclass | array_agg:_int4
-- ht0 | {0,5,8,9,14,17,25,26,27}
-- ht1 | {2,6,11,15,16,21,24,29,30}
-- ht2 | {1,NULL,4,7,10,12,13,18,19,20,22,23,28}
