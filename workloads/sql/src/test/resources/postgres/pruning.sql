create table l (k int) partition by list (k)
-- CREATE TABLE
create table l_12 partition of l for values in (1, 2)
-- CREATE TABLE
create table l_39 partition of l for values in (3, 9)
-- CREATE TABLE
create table l_null partition of l for values in (null)
-- CREATE TABLE
create table l_rest partition of l default
-- CREATE TABLE
create table r (k int, v int) partition by range (k)
-- CREATE TABLE
create table r_0 partition of r for values from (0) to (10)
-- CREATE TABLE
create table r_10 partition of r for values from (10) to (20)
-- CREATE TABLE
create table r_30 partition of r for values from (30) to (40)
-- CREATE TABLE
create table r_rest partition of r default
-- CREATE TABLE
create table h (k int) partition by hash (k)
-- CREATE TABLE
create table h_0 partition of h for values with (modulus 3, remainder 0)
-- CREATE TABLE
create table h_1 partition of h for values with (modulus 3, remainder 1)
-- CREATE TABLE
create table h_2 partition of h for values with (modulus 3, remainder 2)
-- CREATE TABLE
create table b (done bool) partition by list (done)
-- CREATE TABLE
create table b_yes partition of b for values in (true)
-- CREATE TABLE
create table b_no partition of b for values in (false)
-- CREATE TABLE
begin; delete from l where k = 1 or k = 2; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_12
-- ROLLBACK
begin; delete from l where k is null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_null
-- ROLLBACK
begin; delete from l where k is not null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_12 l_39 l_rest
-- ROLLBACK
begin; delete from l where k = 3 or k is null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_39 l_null
-- ROLLBACK
begin; delete from l where k not in (1, 2); select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_39 l_rest
-- ROLLBACK
begin; delete from l where k > 3 and k < 9; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_rest
-- ROLLBACK
begin; delete from l where not (k <> 1 and k <> 7); select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_12 l_rest
-- ROLLBACK
begin; delete from l where k in (1, 3) and k > 2; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- l l_39
-- ROLLBACK
begin; delete from r where k = 1 or k = 35; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_30
-- ROLLBACK
begin; delete from r where k is null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_rest
-- ROLLBACK
begin; delete from r where k is not null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_10 r_30 r_rest
-- ROLLBACK
begin; delete from r where k >= 0 and k < 20; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_10
-- ROLLBACK
begin; delete from r where k >= 5 and k <= 20; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_10 r_rest
-- ROLLBACK
begin; delete from r where k between 1 and 2 or k between 31 and 32; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_30
-- ROLLBACK
begin; delete from r where k = 1 or v = 1; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_10 r_30 r_rest
-- ROLLBACK
begin; delete from r where not k >= 10; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_rest
-- ROLLBACK
begin; delete from r where k <> 5; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- r r_0 r_10 r_30 r_rest
-- ROLLBACK
begin; delete from h where k = 1 or k = 2; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- h h_0 h_2
-- ROLLBACK
begin; delete from h where k is null; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- h h_0
-- ROLLBACK
begin; delete from b where done; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- b b_yes
-- ROLLBACK
begin; delete from b where not done; select string_agg(relation::regclass::text, ' ' order by relation::regclass::text) from pg_locks where locktype = 'relation' and mode = 'RowExclusiveLock'; rollback
-- BEGIN
-- DELETE 0
-- string_agg:text
-- b b_no
-- ROLLBACK
