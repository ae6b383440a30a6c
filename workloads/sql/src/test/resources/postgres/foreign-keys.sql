create table p (id int primary key, code text unique, other int)
-- CREATE TABLE
create table c (p_id int references p, code text references p (code) on update cascade on delete set null)
-- CREATE TABLE
create table bad (a int references p (other))
-- ERROR 42830: there is no unique constraint matching given keys for referenced table "p"
create table bad (a text references p)
-- ERROR 42804: foreign key constraint "bad_a_fkey" cannot be implemented
create table bad (a int, b int, foreign key (a, b) references p)
-- ERROR 42830: number of referencing and referenced columns for foreign key disagree
create table bad (a int references c)
-- ERROR 42704: there is no primary key for referenced table "c"
create table bad (a int references p (nosuch))
-- ERROR 42703: column "nosuch" referenced in foreign key constraint does not exist
insert into p values (1, 'a'), (2, 'b'), (3, 'c')
-- INSERT 0 3
insert into c values (1, 'b'), (null, null), (null, 'c')
-- INSERT 0 3
insert into c values (9)
-- ERROR 23503: insert or update on table "c" violates foreign key constraint "c_p_id_fkey"
update c set p_id = 9 where p_id = 1
-- ERROR 23503: insert or update on table "c" violates foreign key constraint "c_p_id_fkey"
delete from p where id = 1
-- ERROR 23503: update or delete on table "p" violates foreign key constraint "c_p_id_fkey" on table "c"
update p set id = 9 where id = 1
-- ERROR 23503: update or delete on table "p" violates foreign key constraint "c_p_id_fkey" on table "c"
update p set other = 1, id = id
-- UPDATE 3
update p set code = 'z' where id = 2
-- UPDATE 1
delete from p where id = 3
-- DELETE 1
table c
-- p_id:int4 | code:text
-- NULL | NULL
-- 1 | z
-- NULL | NULL
with new as (insert into p values (4) returning id) insert into c select id from new
-- INSERT 0 1
with old as (delete from p where id = 4 returning id) insert into p select id from old
-- INSERT 0 1
truncate p
-- ERROR 0A000: cannot truncate a table referenced in a foreign key constraint
drop table p
-- ERROR 2BP01: cannot drop table p because other objects depend on it
alter table p drop constraint p_pkey
-- ERROR 2BP01: cannot drop constraint p_pkey on table p because other objects depend on it
begin; truncate p cascade; select count(*) from c; rollback
-- NOTICE: truncate cascades to table "c"
-- BEGIN
-- TRUNCATE TABLE
-- count:int8
-- 0
-- ROLLBACK
create table r (p_id bigint default 2 references p on delete set default on update restrict)
-- CREATE TABLE
insert into p values (5); insert into r values (5)
-- INSERT 0 1
-- INSERT 0 1
update p set id = 6 where id = 5
-- ERROR 23001: update or delete on table "p" violates RESTRICT setting of foreign key constraint "r_p_id_fkey" on table "r"
delete from p where id = 5
-- DELETE 1
table r
-- p_id:int8
-- 2
update c set code = null
-- UPDATE 4
delete from p where id = 2
-- ERROR 23503: update or delete on table "p" violates foreign key constraint "r_p_id_fkey" on table "r"
create table d (p_id int constraint later references p deferrable initially deferred)
-- CREATE TABLE
insert into d values (7)
-- ERROR 23503: insert or update on table "d" violates foreign key constraint "later"
begin; insert into d values (7); insert into p values (7); commit
-- BEGIN
-- INSERT 0 1
-- INSERT 0 1
-- COMMIT
begin; insert into d values (8); delete from d where p_id = 8; commit
-- BEGIN
-- INSERT 0 1
-- DELETE 1
-- COMMIT
begin; savepoint a; insert into d values (8); rollback to a; commit
-- BEGIN
-- SAVEPOINT
-- INSERT 0 1
-- ROLLBACK
-- COMMIT
begin; insert into d values (8)
-- BEGIN
-- INSERT 0 1
commit
-- ERROR 23503: insert or update on table "d" violates foreign key constraint "later"
begin; insert into d values (8); update d set p_id = p_id
-- BEGIN
-- INSERT 0 1
-- UPDATE 2
commit
-- ERROR 23503: insert or update on table "d" violates foreign key constraint "later"
begin; insert into d values (8); set constraints all immediate
-- BEGIN
-- INSERT 0 1
-- ERROR 23503: insert or update on table "d" violates foreign key constraint "later"
rollback
-- ROLLBACK
begin; insert into d values (8); truncate d
-- BEGIN
-- INSERT 0 1
-- ERROR 55006: cannot TRUNCATE "d" because it has pending trigger events
rollback
-- ROLLBACK
begin; delete from p where id = 7; insert into p values (7); commit
-- BEGIN
-- DELETE 1
-- INSERT 0 1
-- COMMIT
create table tree (id int primary key, up int references tree on delete cascade)
-- CREATE TABLE
insert into tree select g, nullif(g - 1, 0) from generate_series(1, 500) g
-- INSERT 0 500
delete from tree where id = 3
-- DELETE 1
select count(*) from tree
-- count:int8
-- 2
create table m (a int, b text, primary key (a, b)); create table n (x text, y int)
-- CREATE TABLE
-- CREATE TABLE
insert into m values (1, 'a'); insert into n values ('a', 1), ('a', 2), (null, 3)
-- INSERT 0 1
-- INSERT 0 3
alter table n add foreign key (x, y) references m (b, a)
-- ERROR 23503: insert or update on table "n" violates foreign key constraint "n_x_y_fkey"
alter table n add foreign key (x, y) references m (b, a) not valid
-- ALTER TABLE
insert into n values ('b', 1)
-- ERROR 23503: insert or update on table "n" violates foreign key constraint "n_x_y_fkey"
alter table n validate constraint n_x_y_fkey
-- ERROR 23503: insert or update on table "n" violates foreign key constraint "n_x_y_fkey"
drop table m cascade
-- NOTICE: drop cascades to constraint n_x_y_fkey on table n
-- DROP TABLE
insert into n values ('b', 1)
-- INSERT 0 1
drop table p, c
-- ERROR 2BP01: cannot drop desired object(s) because other objects depend on them
drop table p, c, r, d
-- DROP TABLE
