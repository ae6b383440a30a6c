create table t (id int primary key, v text)
-- CREATE TABLE
insert into t values (1, 'a'), (2, 'b')
-- INSERT 0 2
select row(t.*) from t
-- ERROR 0A000: a star in this place is not supported
select (t.*) from t
-- ERROR 0A000: a star in this place is not supported
select public.t.* from t
-- ERROR 0A000: a star in this place is not supported
select t.* as x from t
-- ERROR 0A000: a star in this place is not supported
select U&'d\0061t\+000061'
-- ERROR 0A000: U& with Unicode escapes is not supported
select u&'d!0061t' uescape '!'
-- ERROR 0A000: U& with Unicode escapes is not supported
select U&"d\0061t" from (select 1 as dat) s
-- ERROR 0A000: U& with Unicode escapes is not supported
select N'abc'
-- ERROR 0A000: a national character string is not supported
select b'101'
-- ERROR 0A000: a bit string is not supported
select x'1f'
-- ERROR 0A000: a bit string is not supported
select trim('xxaxx','x')
-- ERROR 0A000: function trim is not supported
select substring('abc' for 2)
-- ERROR 0A000: SUBSTRING with keywords is not supported
select substring('abc' similar 'a' escape '#')
-- ERROR 0A000: SUBSTRING with keywords is not supported
select overlay('abc' placing 'x' from 2)
-- ERROR 0A000: OVERLAY with keywords is not supported
select normalize('a'), 'a' is normalized
-- ERROR 0A000: this form of IS is not supported
select normalize('a', nfc)
-- ERROR 0A000: function normalize is not supported
select 'a' is json
-- ERROR 0A000: this form of IS is not supported
select collation for ('a')
-- ERROR 0A000: COLLATION FOR is not supported
select system_user
-- ERROR 0A000: function system_user is not supported
select current_timestamp(3) is null
-- ERROR 0A000: a precision for the current time is not supported
select localtime(2) is null
-- ERROR 0A000: a precision for the current time is not supported
select current_time is null
-- ERROR 0A000: function current_time is not supported
select user
-- ERROR 0A000: function user is not supported
select now() at local is null
-- ERROR 0A000: AT LOCAL is not supported
select '1'::interval day to second
-- ERROR 0A000: a list of an interval's fields is not supported
select timestamp(3) '2020-01-01'
-- ERROR 0A000: a constant after a type of several words is not supported
select numeric(5,2) '1.234'
-- ERROR 0A000: a constant after a type of several words is not supported
select varchar(2) 'abc'
-- ERROR 0A000: a constant after a type of several words is not supported
select double precision '1.5'
-- ERROR 0A000: a constant after a type of several words is not supported
select character varying 'a'
-- ERROR 0A000: a constant after a type of several words is not supported
select pg_catalog.int4 '1'
-- ERROR 0A000: a constant after a type with a schema is not supported
select 1::numeric(5,-2)
-- ERROR 0A000: a negative scale is not supported
select 'a'::national character varying(3)
-- ERROR 0A000: NATIONAL CHARACTER is not supported
select 'a'::nchar(3)
-- ERROR 0A000: type nchar is not supported
select '{1}'::int array
-- ERROR 0A000: ARRAY after a type is not supported
select '{1}'::int[3]
-- ERROR 0A000: this form of array is not supported
select '{1}'::int[][]
-- ERROR 0A000: this form of array is not supported
select array[[1,2],[3,4]]
-- ERROR 0A000: this form of array is not supported
select 1 operator(pg_catalog.+) 2
-- ERROR 0A000: OPERATOR() is not supported
select 1 operator(+) 2
-- ERROR 0A000: OPERATOR() is not supported
select 2 ^ 3, |/ 4, ||/ 8, @ -1
-- ERROR 0A000: operator |/ is not supported
select 'a' ^@ 'a'
-- ERROR 0A000: operator ^@ is not supported
select 'a' !~~ 'b'
-- ERROR 0A000: operator !~~ is not supported
select 'a' !~~* 'b'
-- ERROR 0A000: operator !~~* is not supported
select 'a' ~<~ 'b'
-- ERROR 0A000: operator ~<~ is not supported
select 'a' ~>=~ 'b'
-- ERROR 0A000: operator ~>=~ is not supported
select 'a' ~~ any(array['a'])
-- ERROR 0A000: LIKE with ANY or ALL is not supported
select 'a' not like all(array['a'])
-- ERROR 0A000: LIKE ALL is not supported
select 'a' ilike any(array['a'])
-- ERROR 0A000: LIKE with ANY or ALL is not supported
select 'a' like some(array['a'])
-- ERROR 0A000: LIKE with ANY or ALL is not supported
select 'a' not similar to 'b'
-- ERROR 0A000: SIMILAR TO is not supported
select 'a' @@ 'b'
-- ERROR 0A000: operator @@ is not supported
select 1 between asymmetric 0 and 2
-- ERROR 0A000: BETWEEN ASYMMETRIC is not supported
select 1 not between symmetric 0 and 2
-- ERROR 0A000: BETWEEN SYMMETRIC is not supported
select 1 in (1) in (true)
-- ERROR 0A000: IN after IN without parentheses is not supported
select * from rows from (generate_series(1,2))
-- ERROR 0A000: ROWS FROM is not supported
select * from t *
-- ERROR 0A000: a star after a table is not supported
select * from only (t)
-- ERROR 0A000: ONLY with parentheses is not supported
select * from current_date limit 0
-- ERROR 0A000: an expression in FROM is not supported
select * from cast(1 as int)
-- ERROR 0A000: an expression in FROM is not supported
select * from xmltable('/a' passing '<a/>' columns b int)
-- ERROR 0A000: XMLTABLE with keywords is not supported
select * from json_table('[]', '$' columns (b int))
-- ERROR 0A000: JSON_TABLE with keywords is not supported
select json_object('a':1)
-- ERROR 0A000: JSON_OBJECT with keywords is not supported
select json_array(1 returning text)
-- ERROR 0A000: JSON_ARRAY with keywords is not supported
select json_object('a' value 1)
-- ERROR 0A000: JSON_OBJECT with keywords is not supported
select xmlelement(name a)
-- ERROR 0A000: XMLELEMENT with keywords is not supported
select treat(1 as int)
-- ERROR 0A000: TREAT with keywords is not supported
select id from t order by id using <
-- ERROR 0A000: ORDER BY with USING is not supported
select id from t group by distinct id
-- ERROR 0A000: GROUP BY with ALL or DISTINCT is not supported
select id from t group by all id
-- ERROR 0A000: GROUP BY with ALL or DISTINCT is not supported
select id from t group by rollup(id)
-- ERROR 0A000: function rollup is not supported
select grouping(id) from t group by id
-- ERROR 0A000: function grouping is not supported
select id from t for read only
-- ERROR 0A000: FOR READ ONLY is not supported
select make_date(year := 2020, month := 1, day := 1)
-- ERROR 0A000: function make_date is not supported
select int4('1'), text(1), date('2020-01-01'), float8(1), bool('t')
-- ERROR 0A000: function int4 is not supported
select current_database()
-- ERROR 0A000: function current_database is not supported
select current_setting('max_connections')
-- ERROR 0A000: setting "max_connections" is not supported
select sqrt(4), cbrt(8), degrees(1), width_bucket(1,0,2,2)
-- ERROR 0A000: function sqrt is not supported
select translate('a','a','b'), starts_with('a','a')
-- ERROR 0A000: function translate is not supported
select num_nulls(1), isfinite(now()), statement_timestamp() is null
-- ERROR 0A000: function num_nulls is not supported
select corr(1,2), any_value(1), bit_or(1)
-- ERROR 0A000: function corr is not supported
select md5('a'::bytea), octet_length('a'::bytea), substr('ab'::bytea,1)
-- ERROR 0A000: function substr(bytea, integer) is not supported
select substring('abc','b')
-- ERROR 0A000: function substring(text, text) is not supported
select random(1.0,2.0) > 0
-- ERROR 0A000: function random(numeric, numeric) is not supported
select string_agg('a'::bytea, ','::bytea)
-- ERROR 0A000: string_agg of bytea is not supported
select 'a'::bytea like 'a'
-- ERROR 0A000: operator ~~(bytea, bytea) is not supported
select 1::bytea
-- ERROR 0A000: a cast from integer to bytea is not supported
select 'abcd'::bytea::int
-- ERROR 0A000: a cast from bytea to integer is not supported
select 'int4'::regtype
-- ERROR 0A000: type regtype is not supported
select '0/0'::pg_lsn
-- ERROR 0A000: type pg_lsn is not supported
select '1'::cid
-- ERROR 0A000: type cid is not supported
select '[1,2)'::int8range
-- ERROR 0A000: type int8range is not supported
select * from pg_stat_user_tables limit 0
-- ERROR 0A000: system catalog pg_stat_user_tables is not supported
select * from pg_catalog.pg_namespace limit 0
-- ERROR 0A000: system catalog pg_namespace is not supported
select * from pg_settings limit 0
-- ERROR 0A000: system catalog pg_settings is not supported
select * from information_schema.tables limit 0
-- ERROR 0A000: schema "information_schema" is not supported
select relpages from pg_class c limit 0
-- ERROR 0A000: column "relpages" of pg_class is not supported
select c.relpages from pg_class c limit 0
-- ERROR 0A000: column "relpages" of pg_class is not supported
select l.waitstart from pg_locks l limit 0
-- ERROR 0A000: column "waitstart" of pg_locks is not supported
select * from bt_metap('t_pkey')
-- ERROR 0A000: function bt_metap is not supported
select heap_tuple_infomask_flags(1,1)
-- ERROR 0A000: function heap_tuple_infomask_flags is not supported
select pg_relation_size('t','main')
-- ERROR 0A000: function pg_relation_size(regclass, text) is not supported
select get_raw_page('t','main',0) is null
-- ERROR 0A000: function get_raw_page(text, text, bigint) is not supported
select tuple_data_split('t'::regclass, null, 1, 1, null)
-- ERROR 0A000: function tuple_data_split is not supported
select postgres.public.t.id from t
-- ERROR 0A000: a name with a database is not supported
select * from postgres.public.t
-- ERROR 0A000: a name with a database is not supported
insert into t values (9) on conflict (id int4_ops) do nothing
-- ERROR 0A000: an operator class is not supported
update t set (id, v) = (select 1, 'a') where false
-- ERROR 0A000: assignment from a subquery is not supported
update t * set v = 'a'
-- ERROR 0A000: a star after a table is not supported
update only (t) set v = 'a'
-- ERROR 0A000: ONLY with parentheses is not supported
create table u (a int storage plain)
-- ERROR 0A000: column storage is not supported
create table u (a text compression pglz)
-- ERROR 0A000: column storage is not supported
create table u (a int check (a > 0) no inherit)
-- ERROR 0A000: NO INHERIT is not supported
create table u (a int not null no inherit)
-- ERROR 0A000: NO INHERIT is not supported
create table u (a int, not null a)
-- ERROR 0A000: NOT NULL as a table constraint is not supported
create table u (a int, constraint c not null a)
-- ERROR 0A000: NOT NULL as a table constraint is not supported
create table u (a int check (a > 0) not enforced)
-- ERROR 0A000: ENFORCED is not supported
create table u (a int references t enforced)
-- ERROR 0A000: ENFORCED is not supported
create table u (a int references t on delete set null (a))
-- ERROR 0A000: a list of columns to set is not supported
create table u (a int primary key with (fillfactor = 50))
-- ERROR 0A000: a storage option of an index is not supported
create table u (a int, primary key (a) with (fillfactor = 50))
-- ERROR 0A000: a storage option of an index is not supported
create table u (a int primary key not deferrable)
-- ERROR 0A000: a deferrable unique constraint is not supported
create table u (a int, unique (a) not deferrable initially immediate)
-- ERROR 0A000: a deferrable unique constraint is not supported
create table u (a int, foreign key (a) references t not valid deferrable)
-- ERROR 0A000: DEFERRABLE after NOT VALID is not supported
create table u (a int unique using index tablespace pg_default)
-- ERROR 0A000: USING INDEX is not supported
create table u (a bool default 1 = 1)
-- ERROR 0A000: a comparison in DEFAULT without parentheses is not supported
create table u (a bool default 1 is distinct from 2)
-- ERROR 0A000: a comparison in DEFAULT without parentheses is not supported
create table u (a int) using heap
-- ERROR 0A000: a table access method is not supported
create table u (a int) without oids
-- ERROR 0A000: WITHOUT OIDS is not supported
create table u (a int) with (autovacuum_vacuum_threshold = 2, vacuum_truncate = off)
-- ERROR 0A000: storage parameter "vacuum_truncate" is not supported
create table u (a int, like t)
-- ERROR 0A000: CREATE TABLE LIKE is not supported
create table u (a, b) as select 1, 2
-- ERROR 0A000: a list of column names in CREATE TABLE AS is not supported
create table u as select 1 with data
-- ERROR 0A000: WITH DATA is not supported
create table u using heap as select 1
-- ERROR 0A000: a table access method is not supported
create table u (a int) partition by hash (a int4_ops)
-- ERROR 0A000: an operator class is not supported
create table u (a float(10), b dec(3), c time(2) without time zone, d bit(3))
-- ERROR 0A000: type bit is not supported
create unlogged sequence s
-- ERROR 0A000: an unlogged sequence or view is not supported
create index on only t (v)
-- ERROR 0A000: CREATE INDEX ON ONLY is not supported
create index on t (v) nulls not distinct
-- ERROR 0A000: NULLS NOT DISTINCT is not supported
create index on t (v) tablespace pg_default
-- ERROR 0A000: TABLESPACE is not supported
create extension if not exists pageinspect with schema public
-- ERROR 0A000: this option of CREATE is not supported
create extension if not exists pageinspect cascade
-- ERROR 0A000: this option of CREATE is not supported
create extension if not exists pageinspect version '1.13'
-- ERROR 0A000: this option of CREATE is not supported
alter table t drop constraint t_pkey cascade
-- ERROR 0A000: ALTER TABLE with CASCADE or RESTRICT is not supported
alter table t drop constraint t_pkey restrict
-- ERROR 0A000: ALTER TABLE with CASCADE or RESTRICT is not supported
alter table t rename to x
-- ERROR 0A000: ALTER TABLE RENAME TO is not supported
alter table t set logged
-- ERROR 0A000: ALTER TABLE SET LOGGED is not supported
alter table t reset (fillfactor)
-- ERROR 0A000: ALTER TABLE RESET ( is not supported
alter table t owner to postgres
-- ERROR 0A000: ALTER TABLE OWNER TO is not supported
alter table all in tablespace pg_default set tablespace pg_default
-- ERROR 0A000: ALTER TABLE ALL is not supported
alter index t_pkey rename to x
-- ERROR 0A000: ALTER INDEX is not supported
alter extension pageinspect update
-- ERROR 0A000: ALTER EXTENSION is not supported
truncate only t
-- ERROR 0A000: ONLY in this statement is not supported
truncate t *
-- ERROR 0A000: a star after a table is not supported
lock t *
-- ERROR 0A000: a star after a table is not supported
lock table only (t)
-- ERROR 0A000: ONLY with parentheses is not supported
analyze only t
-- ERROR 0A000: ONLY in this statement is not supported
reset session authorization
-- ERROR 0A000: SET SESSION AUTHORIZATION is not supported
reset role
-- ERROR 0A000: setting "role" is not supported
select concat(variadic array[1])
-- ERROR 0A000: VARIADIC is not supported
select pg_typeof(1)::text, pg_typeof(1) = 'integer'::regtype
-- ERROR 0A000: type regtype is not supported
select xmin::text::int > 0, age(xmin) >= 0 from t
-- ERROR 0A000: function age is not supported
select ctid::text::point from t
-- ERROR 0A000: type point is not supported
select sum(id) over () from t
-- ERROR 0A000: a window function is not supported
select sum(id) filter (where true) over () from t
-- ERROR 0A000: a window function is not supported
select 65::"char"
-- ERROR 0A000: a cast from integer to "char" is not supported
set row_security = off
-- ERROR 0A000: setting "row_security" is not supported
