create table t (id int primary key)
-- CREATE TABLE
commit
-- WARNING: there is no transaction in progress
-- COMMIT
rollback
-- WARNING: there is no transaction in progress
-- ROLLBACK
savepoint a
-- ERROR 25P01: SAVEPOINT can only be used in transaction blocks
release a
-- ERROR 25P01: RELEASE SAVEPOINT can only be used in transaction blocks
rollback to a
-- ERROR 25P01: ROLLBACK TO SAVEPOINT can only be used in transaction blocks
lock table t
-- ERROR 25P01: LOCK TABLE can only be used in transaction blocks
set local lock_timeout = 5
-- WARNING: SET LOCAL can only be used in transaction blocks
-- SET
set transaction isolation level repeatable read
-- WARNING: SET TRANSACTION can only be used in transaction blocks
-- SET
insert into t values (1); insert into t values (1); insert into t values (2)
-- INSERT 0 1
-- ERROR 23505: duplicate key value violates unique constraint "t_pkey"
select count(*) from t
-- count:int8
-- 0
insert into t values (1); commit; insert into t values (2); select 1 / 0
-- WARNING: there is no transaction in progress
-- INSERT 0 1
-- COMMIT
-- INSERT 0 1
-- ERROR 22012: division by zero
table t
-- id:int4
-- 1
insert into t values (3); begin; insert into t values (4)
-- INSERT 0 1
-- BEGIN
-- INSERT 0 1
begin
-- WARNING: there is already a transaction in progress
-- BEGIN
rollback
-- ROLLBACK
table t
-- id:int4
-- 1
select 1; savepoint a
-- ?column?:int4
-- 1
-- ERROR 25P01: SAVEPOINT can only be used in transaction blocks
set local lock_timeout = '2s'; lock t in share mode; show lock_timeout
-- SET
-- LOCK TABLE
-- lock_timeout:text
-- 2s
-- SHOW
show lock_timeout
-- lock_timeout:text
-- 0
-- SHOW
select 1; vacuum t
-- ?column?:int4
-- 1
-- ERROR 25001: VACUUM cannot run inside a transaction block
start transaction isolation level repeatable read, read only
-- START TRANSACTION
show transaction_isolation
-- transaction_isolation:text
-- repeatable read
-- SHOW
select count(*) from t
-- count:int8
-- 1
savepoint a
-- SAVEPOINT
insert into t values (9)
-- ERROR 25006: cannot execute INSERT in a read-only transaction
rollback to a
-- ROLLBACK
select * from t for update
-- ERROR 25006: cannot execute SELECT FOR UPDATE in a read-only transaction
rollback to a
-- ROLLBACK
create table u ()
-- ERROR 25006: cannot execute CREATE TABLE in a read-only transaction
rollback to savepoint a
-- ROLLBACK
set transaction isolation level read committed
-- ERROR 25001: SET TRANSACTION ISOLATION LEVEL must be called before any query
select 1
-- ERROR 25P02: current transaction is aborted, commands ignored until end of transaction block
selec
-- ERROR 42601: syntax error at or near "selec"
commit and chain
-- ROLLBACK
show transaction isolation level
-- transaction_isolation:text
-- repeatable read
-- SHOW
show transaction_read_only
-- transaction_read_only:text
-- on
-- SHOW
end
-- COMMIT
begin; insert into t values (5); savepoint a; insert into t values (6); savepoint b; insert into t values (7); release b
-- BEGIN
-- INSERT 0 1
-- SAVEPOINT
-- INSERT 0 1
-- SAVEPOINT
-- INSERT 0 1
-- RELEASE
rollback to b
-- ERROR 3B001: savepoint "b" does not exist
rollback to a; commit work
-- ROLLBACK
-- COMMIT
table t
-- id:int4
-- 1
-- 5
begin; set statement_timeout = '100s'; savepoint a; set statement_timeout = 90000; show statement_timeout; rollback to a; show statement_timeout; abort
-- BEGIN
-- SET
-- SAVEPOINT
-- SET
-- statement_timeout:text
-- 90s
-- SHOW
-- ROLLBACK
-- statement_timeout:text
-- 100s
-- SHOW
-- ROLLBACK
show statement_timeout
-- statement_timeout:text
-- 0
-- SHOW
begin; set deadlock_timeout to '20ms'; set local deadlock_timeout = '1min'; commit; show deadlock_timeout
-- BEGIN
-- SET
-- SET
-- COMMIT
-- deadlock_timeout:text
-- 20ms
-- SHOW
reset deadlock_timeout; show deadlock_timeout
-- RESET
-- deadlock_timeout:text
-- 1s
-- SHOW
set deadlock_timeout = 0
-- ERROR 22023: 0 ms is outside the valid range for parameter "deadlock_timeout" (1 ms .. 2147483647 ms)
set lock_timeout = 'soon'
-- ERROR 22023: invalid value for parameter "lock_timeout": "soon"
set lock_timeout = -1
-- ERROR 22023: -1 ms is outside the valid range for parameter "lock_timeout" (0 ms .. 2147483647 ms)
set lock_timeout = '1.5s'; select current_setting('lock_timeout')
-- SET
-- current_setting:text
-- 1500ms
set nosuch = 1
-- ERROR 42704: unrecognized configuration parameter "nosuch"
show nosuch
-- ERROR 42704: unrecognized configuration parameter "nosuch"
set my.own = 'x'; select current_setting('my.own'), current_setting('my.other', true)
-- SET
-- current_setting:text | current_setting:text
-- x | NULL
set enable_seqscan = false; show enable_seqscan
-- SET
-- enable_seqscan:text
-- off
-- SHOW
set enable_seqscan = maybe
-- ERROR 22023: parameter "enable_seqscan" requires a Boolean value
set plan_cache_mode = sometimes
-- ERROR 22023: invalid value for parameter "plan_cache_mode": "sometimes"
set work_mem = '64MB'
-- SET
set server_version = 1
-- ERROR 55P02: parameter "server_version" cannot be changed
select set_config('application_name', current_setting('application_name') || '/' || 's1', false)
-- set_config:text
-- /s1
reset all; show application_name
-- RESET
-- application_name:text
--
-- SHOW
set default_transaction_isolation = 'repeatable read'
-- SET
show transaction_isolation
-- transaction_isolation:text
-- repeatable read
-- SHOW
set session characteristics as transaction isolation level read committed
-- SET
begin; show transaction_isolation; set transaction_isolation = 'repeatable read'; show transaction_isolation; commit
-- BEGIN
-- transaction_isolation:text
-- read committed
-- SHOW
-- SET
-- transaction_isolation:text
-- repeatable read
-- SHOW
-- COMMIT
show datestyle
-- DateStyle:text
-- ISO, MDY
-- SHOW
set statement_timeout = '20ms'
-- SET
select pg_sleep(5)
-- ERROR 57014: canceling statement due to statement timeout
reset statement_timeout
-- RESET
set client_min_messages = warning
-- SET
drop table if exists nosuch
-- DROP TABLE
reset client_min_messages
-- RESET
prepare p as select id + $1 as sum, $2 as echoed from t where id = $3
-- PREPARE
execute p(1, 'x', 5)
-- sum:int4 | echoed:text
-- 6 | x
execute p(1)
-- ERROR 42601: wrong number of parameters for prepared statement "p"
execute p(true, 'x', 5)
-- ERROR 42804: parameter $1 of type boolean cannot be coerced to the expected type integer
prepare p as select 1
-- ERROR 42P05: prepared statement "p" already exists
prepare q(bigint) as insert into t values ($1) returning id
-- PREPARE
execute q(11)
-- id:int4
-- 11
-- INSERT 0 1
prepare r as select $2::int
-- ERROR 42P18: could not determine data type of parameter $1
prepare star as select * from t where id = 1
-- PREPARE
drop table t; create table t (id int); insert into t values (1)
-- DROP TABLE
-- CREATE TABLE
-- INSERT 0 1
execute star
-- id:int4
-- 1
drop table t; create table t (id text, more int)
-- DROP TABLE
-- CREATE TABLE
execute q(12)
-- ERROR 0A000: cached plan must not change result type
drop table t; create table t (id int, more int)
-- DROP TABLE
-- CREATE TABLE
execute star
-- ERROR 0A000: cached plan must not change result type
deallocate q
-- DEALLOCATE
execute q(1)
-- ERROR 26000: prepared statement "q" does not exist
deallocate all
-- DEALLOCATE ALL
discard all
-- DISCARD ALL
select pg_advisory_lock(1), pg_advisory_lock(1), pg_try_advisory_lock_shared(1, 2), pg_advisory_xact_lock(3)
-- pg_advisory_lock:void | pg_advisory_lock:void | pg_try_advisory_lock_shared:bool | pg_advisory_xact_lock:void
--  |  | t |
select pg_advisory_unlock(1), pg_advisory_unlock(1), pg_advisory_unlock(1), pg_advisory_unlock_shared(1, 2), pg_advisory_unlock(3)
-- WARNING: you don't own a lock of type ExclusiveLock
-- WARNING: you don't own a lock of type ExclusiveLock
-- pg_advisory_unlock:bool | pg_advisory_unlock:bool | pg_advisory_unlock:bool | pg_advisory_unlock_shared:bool | pg_advisory_unlock:bool
-- t | t | f | t | f
select txid_current_if_assigned() is null, txid_current() > 0
-- ?column?:bool | ?column?:bool
-- t | t
checkpoint
-- CHECKPOINT
;
