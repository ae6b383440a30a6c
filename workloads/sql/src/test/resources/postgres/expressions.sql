select 1, 1.5, 'a', true, null, 2147483648, -2147483648, 9223372036854775808, 1e3, 0x10, 1_000
-- ?column?:int4 | ?column?:numeric | ?column?:text | ?column?:bool | ?column?:text | ?column?:int8 | ?column?:int4 | ?column?:numeric | ?column?:numeric | ?column?:int4 | ?column?:int4
-- 1 | 1.5 | a | t | NULL | 2147483648 | -2147483648 | 9223372036854775808 | 1000 | 16 | 1000
select 1 + 2 * 3, (1 + 2) * 3, 7 / 2, -7 / 2, -7 % 3, 7.0 / 2, 2 - -1, - (1), + 1, 1+-1
-- ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:numeric | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4
-- 7 | 9 | 3 | -3 | -1 | 3.5000000000000000 | 3 | -1 | 1 | 0
select 2147483647 + 1
-- ERROR 22003: integer out of range
select -2147483648 / -1
-- ERROR 22003: integer out of range
select 9223372036854775807 + 1
-- ERROR 22003: bigint out of range
select 32767::int2 + 1::int2
-- ERROR 22003: smallint out of range
select 32767::int2 + 1, 2147483647 + 1::int8, 3000000000 * 2
-- ?column?:int4 | ?column?:int8 | ?column?:int8
-- 32768 | 2147483648 | 6000000000
select 1 / 0
-- ERROR 22012: division by zero
select 1 % 0
-- ERROR 22012: division by zero
select 1.0 / 0
-- ERROR 22012: division by zero
select 1 / 0 where false
-- ERROR 22012: division by zero
select case when false then 1 / 0 else 1 end, coalesce(1, 1 / 0), false and 1 / 0 = 1
-- case:int4 | coalesce:int4 | ?column?:bool
-- 1 | 1 | f
select null and false, null and true, null or true, null or false, not null
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- f | NULL | t | NULL | NULL
select 1 = 1, 1 <> 1, 1 != 2, 1 < 1.5, 'a' < 'b', 'a' = 'a ', 'a'::char(3) = 'a ', 1 = null
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | f | t | t | t | f | t | NULL
select 1 < 2 < 3
-- ERROR 42601: syntax error at or near "<"
select 1 is null, null is not null, null isnull, true is true, null is not false, null is unknown, 1 is distinct from null, null is not distinct from null
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- f | f | t | t | t | t | t | t
select not 1 = 2, not null is null, 1 = 1 is true
-- ?column?:bool | ?column?:bool | ?column?:bool
-- t | f | t
select 2 between 1 and 3, 2 not between 1 and 3, 2 between 1 and 3 and false, null between 1 and 2
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | f | f | NULL
select 1 in (1, 2), 3 in (1, null), 3 not in (1, 2), 3 not in (1, null), 1 in (1.0, 2), 'a' in ('a', 'b'), 1 in ('1')
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | NULL | t | NULL | t | t | t
select 1 in ('a', 'b')
-- ERROR 22P02: invalid input syntax for type integer: "a"
select 1 = any (array[1, 2]), 1 = any ('{2,3}'), 1 < all (array[2, 3]), 1 <> all ('{1}'), 'a' = any ('{a}')
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | f | t | f | t
select 1 = any (1)
-- ERROR 42809: op ANY/ALL (array) requires array on right side
select case 2 when 1 then 'one' when 2 then 'two' end, case when false then 1 end, case when true then 1 else 2.5 end
-- case:text | case:int4 | case:numeric
-- two | NULL | 1
select case when 1 then 2 end
-- ERROR 42804: argument of CASE/WHEN must be type boolean, not type integer
select case when true then 1 else true end
-- ERROR 42804: CASE types boolean and integer cannot be matched
select coalesce(null, 2), nullif(1, 1), nullif(1, 2), greatest(1, 2.5, null), least('b', 'a'), coalesce(null, null)
-- coalesce:int4 | nullif:int4 | nullif:int4 | greatest:numeric | least:text | coalesce:text
-- 2 | NULL | 1 | 2.5 | a | NULL
select 'a' || 'b', 'a' || 1, 1 || 'a', 'a' || null, 'a'::char(3) || 'b', 'x' || true
-- ?column?:text | ?column?:text | ?column?:text | ?column?:text | ?column?:text | ?column?:text
-- ab | a1 | 1a | NULL | ab | xtrue
select 1 || 2
-- ERROR 42883: operator does not exist: integer || integer
select 'abc' like 'a%', 'abc' like '_b_', 'abc' not like '%c', 'ABC' ilike 'a%', 'a%' like 'a\%', 'ab' like 'a\%', '' like '%', 'aab' like '%ab', 'a'::char(3) like 'a'
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | t | f | t | t | f | t | t | f
select 1 like 'a'
-- ERROR 42883: operator does not exist: integer ~~ unknown
select 6 & 3, 6 | 3, 6 # 3, ~6, 1 << 4, 256 >> 2, 1::int8 << 40, 10497 & 256 > 0, (10497 & 1024) <> 0
-- ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int4 | ?column?:int8 | ?column?:bool | ?column?:bool
-- 2 | 7 | 5 | -7 | 16 | 64 | 1099511627776 | t | f
select '1'::int, cast('1.5' as numeric(4, 2)), 1.5::int, 2.5::float8::int, 'abc'::varchar(2), 1::text, true::int, 1::bool, '12'::int8, 1::double precision
-- int4:int4 | numeric:numeric | int4:int4 | int4:int4 | varchar:varchar | text:text | int4:int4 | bool:bool | int8:int8 | float8:float8
-- 1 | 1.50 | 2 | 2 | ab | 1 | 1 | t | 12 | 1
select 'x'::int
-- ERROR 22P02: invalid input syntax for type integer: "x"
select 1::date
-- ERROR 42846: cannot cast type integer to date
select 1::nosuch
-- ERROR 42704: type "nosuch" does not exist
select date '2020-01-02' + 1, timestamp '1830-10-04', timestamp with time zone '2020-01-01 01:00+01', '2020-03-01'::date - '2020-02-01'::date
-- ?column?:date | timestamp:timestamp | timestamptz:timestamptz | ?column?:int4
-- 2020-01-03 | 1830-10-04 00:00:00 | 2020-01-01 00:00:00+00 | 29
select lower('ÀB'), upper('àb'), length('añb'), octet_length('añb'), repeat('ab', 2), substr('hello', 2, 3), substring('hello', 0, 3), md5('a'), to_hex(255), concat('a', 1, null), btrim('  a b ')
-- lower:text | upper:text | length:int4 | octet_length:int4 | repeat:text | substr:text | substring:text | md5:text | to_hex:text | concat:text | btrim:text
-- àb | ÀB | 3 | 4 | abab | ell | he | 0cc175b9c0f1b6a831c399e269772661 | ff | a1 | a b
select abs(-1), abs(-1.5), mod(7, 3), floor(1.5), ceil(1.5), round(2.5), round(2.5::float8), round(1.2345, 2), trunc(-1.7), floor(1), round(1234, -2)
-- abs:int4 | abs:numeric | mod:int4 | floor:numeric | ceil:numeric | round:numeric | round:float8 | round:numeric | trunc:numeric | floor:float8 | round:numeric
-- 1 | 1.5 | 1 | 1 | 2 | 3 | 2 | 1.23 | -1 | 1 | 1200
select lower(1)
-- ERROR 42883: function lower(integer) does not exist
select nosuch(1, 'a')
-- ERROR 42883: function nosuch(integer, unknown) does not exist
select 1 + 'a'
-- ERROR 22P02: invalid input syntax for type integer: "a"
select 1 + true
-- ERROR 42883: operator does not exist: integer + boolean
select 'a' + 'b'
-- ERROR 42725: operator is not unique: unknown + unknown
select -'1'
-- ERROR 42725: operator is not unique: - unknown
select 'it''s', e'a\tb\\', $$a'b$$, $x$a$$b$x$, 'naïve ☃' as "Mixed Case", 1 as select, 2 value
-- ?column?:text | ?column?:text | ?column?:text | ?column?:text | Mixed Case:text | select:int4 | value:int4
-- it's | a	b\ | a'b | a$$b | naïve ☃ | 1 | 2
select /* a /* nested */ comment */ 1 -- and a last one
-- ?column?:int4
-- 1
select random() < 1, random(5, 5), now() = current_timestamp, clock_timestamp() >= now(), pg_sleep(0)
-- ?column?:bool | random:int4 | ?column?:bool | ?column?:bool | pg_sleep:void
-- t | 5 | t | t |
select (select 1), (select 1 where false), exists (select), array(select generate_series(1, 3)), (select 1 as named), cardinality(array[1, 2])
-- ?column?:int4 | ?column?:int4 | exists:bool | array:_int4 | named:int4 | cardinality:int4
-- 1 | NULL | t | {1,2,3} | 1 | 2
select (select generate_series(1, 2))
-- ERROR 21000: more than one row returned by a subquery used as an expression
select (select 1, 2)
-- ERROR 42601: subquery must return only one column
select 1 in (select 1, 2)
-- ERROR 42601: subquery has too many columns
select
--
--
select 1 where 1
-- ERROR 42804: argument of WHERE must be type boolean, not type integer
select $1
-- ERROR 42P02: there is no parameter $1
select default
-- ERROR 42601: DEFAULT is not allowed in this context
selec 1
-- ERROR 42601: syntax error at or near "selec"
select 1 +
-- ERROR 42601: syntax error at end of input
select 1 + ;
-- ERROR 42601: syntax error at or near ";"
select (1
-- ERROR 42601: syntax error at end of input
select 1 from
-- ERROR 42601: syntax error at end of input
select * from where
-- ERROR 42601: syntax error at or near "where"
select 'open
-- ERROR 42601: unterminated quoted string at or near "'open"
select "open
-- ERROR 42601: unterminated quoted identifier at or near ""open"
select 1 /* open
-- ERROR 42601: unterminated /* comment at or near "/* open"
select 1abc
-- ERROR 42601: trailing junk after numeric literal at or near "1abc"
select ""
-- ERROR 42601: zero-length delimited identifier at or near """"
select 1; selec 2
-- ERROR 42601: syntax error at or near "selec"
insert into
-- ERROR 42601: syntax error at end of input
update t set
-- ERROR 42601: syntax error at end of input
create table t (a int,)
-- ERROR 42601: syntax error at or near ")"
create tabel t (a int)
-- ERROR 42601: syntax error at or near "tabel"
select *
-- ERROR 42601: SELECT * with no tables specified is not valid
