select interval '1 year 2 mons 3 days 04:05:06.5', interval '1.5 months', interval '90 minutes', interval '-1 day 2 hours', interval '2 weeks ago'
-- interval:interval | interval:interval | interval:interval | interval:interval | interval:interval
-- 1 year 2 mons 3 days 04:05:06.5 | 1 mon 15 days | 01:30:00 | -1 days +02:00:00 | -14 days
select interval '0', interval '1 2:03', interval 'P1Y2M3DT4H5M6S', interval '1.5 years', interval '100 ms', interval '-00:00:01', interval '3' day, '250 hours'::interval
-- interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval | interval:interval
-- 00:00:00 | 1 day 02:03:00 | 1 year 2 mons 3 days 04:05:06 | 1 year 6 mons | 00:00:00.1 | -00:00:01 | 3 days | 250:00:00
select interval '1 parsec'
-- ERROR 22007: invalid input syntax for type interval: "1 parsec"
select interval '1 day 1 day'
-- ERROR 22007: invalid input syntax for type interval: "1 day 1 day"
select interval '1 day' = interval '24 hours', interval '1 mon' > interval '29 days', - interval '1 day -1 hour'
-- ?column?:bool | ?column?:bool | ?column?:interval
-- t | t | -1 days +01:00:00
select interval '1 mon 1 day' * 1.5, 3 * interval '20 seconds', interval '1 day' / 7, interval '1 hour' + '30 min', 2 ^ 3 * interval '1s'
-- ?column?:interval | ?column?:interval | ?column?:interval | ?column?:interval | ?column?:interval
-- 1 mon 16 days 12:00:00 | 00:01:00 | 03:25:42.857143 | 01:30:00 | 00:00:08
select interval '1 day' / 0
-- ERROR 22012: division by zero
select timestamp '2024-01-31 10:00' + interval '1 month', date '2024-03-01' - interval '1 day', timestamptz '2024-01-01' - timestamptz '2023-12-30 01:00', time '23:00' + interval '2 hours'
-- ?column?:timestamp | ?column?:timestamp | ?column?:interval | ?column?:time
-- 2024-02-29 10:00:00 | 2024-02-29 00:00:00 | 1 day 23:00:00 | 01:00:00
select timestamp '2024-01-01' + '1 day', timestamp '2024-01-02' - '2024-01-01', date '2024-01-01' + time '01:00', time '03:00' - time '01:00', date '2024-01-05' - '2024-01-01'
-- ?column?:timestamp | ?column?:interval | ?column?:timestamp | ?column?:interval | ?column?:int4
-- 2024-01-02 00:00:00 | 1 day | 2024-01-01 01:00:00 | 02:00:00 | 4
select timestamp '2024-01-01' + interval '300000 years'
-- ERROR 22008: timestamp out of range
select date '2024-01-01' + '1'
-- ERROR 42725: operator is not unique: date + unknown
select make_interval(secs => 1.5), make_interval(1, 2, mins := 3), make_interval(), to_timestamp(86400.25)
-- make_interval:interval | make_interval:interval | make_interval:interval | to_timestamp:timestamptz
-- 00:00:01.5 | 1 year 2 mons 00:03:00 | 00:00:00 | 1970-01-02 00:00:00.25+00
select make_interval(secs => 1, 2)
-- ERROR 42601: positional argument cannot follow named argument
select date_trunc('hour', timestamp '2024-05-15 10:20:30'), date_trunc('week', timestamptz '2024-05-15 10:20'), date_trunc('month', date '2024-05-15')
-- date_trunc:timestamp | date_trunc:timestamptz | date_trunc:timestamptz
-- 2024-05-15 10:00:00 | 2024-05-13 00:00:00+00 | 2024-05-01 00:00:00+00
select extract(epoch from interval '1 year 1 day 1.5 s'), extract(epoch from timestamp '2024-01-01'), extract(dow from date '2024-05-15'), extract(second from timestamp '2024-01-01 0:0:1.5'), date_part('year', timestamp '2024-01-01')
-- extract:numeric | extract:numeric | extract:numeric | extract:numeric | date_part:float8
-- 31644001.500000 | 1704067200.000000 | 3 | 1.500000 | 2024
select timestamptz '2024-01-01 12:00+02' at time zone 'UTC', timezone('utc', timestamp '2024-01-01')
-- timezone:timestamp | timezone:timestamptz
-- 2024-01-01 10:00:00 | 2024-01-01 00:00:00+00
select * from generate_series(timestamp '2024-01-01', '2024-01-02', '12 hours')
-- generate_series:timestamp
-- 2024-01-01 00:00:00
-- 2024-01-01 12:00:00
-- 2024-01-02 00:00:00
select sum(i), avg(i), max(i) from (values (interval '1 hour'), ('2 hours')) v (i)
-- sum:interval | avg:interval | max:interval
-- 03:00:00 | 01:30:00 | 02:00:00
select 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid, '{a0eebc999c0b4ef8bb6d6bb9bd380a11}'::uuid, '80000000-0000-0000-0000-000000000000'::uuid > '70000000-0000-0000-0000-000000000000'
-- uuid:uuid | uuid:uuid | ?column?:bool
-- a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | t
select 'a0eebc99'::uuid
-- ERROR 22P02: invalid input syntax for type uuid: "a0eebc99"
select gen_random_uuid()::text ~ '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab]', substr(uuidv7()::text, 15, 1), gen_random_uuid() = gen_random_uuid()
-- ?column?:bool | substr:text | ?column?:bool
-- t | 7 | f
select '{"bb": 1, "a": [1.50, "x\n\u001f", null, true], "bb": 2e2}'::jsonb, ' {"b":1, "a" : 2}'::json, ' {"b":1, "a" : 2}'::json::jsonb
-- jsonb:jsonb | json:json | jsonb:jsonb
-- {"a": [1.50, "x\n\u001f", null, true], "bb": 200} |  {"b":1, "a" : 2} | {"a": 2, "b": 1}
select '{"a": }'::jsonb
-- ERROR 22P02: invalid input syntax for type json
select '1 2'::jsonb
-- ERROR 22P02: invalid input syntax for type json
select '"\u0000"'::jsonb
-- ERROR 22P05: unsupported Unicode escape sequence
select '{}'::json = '{}'::json
-- ERROR 42883: operator does not exist: json = json
select j -> 'a', j ->> 'b', j -> 'c' -> -1, j #>> '{c,0}', j -> 'none', j ->> 'n', (j -> 'a')::int, j ? 'a', j ?| '{x,b}', j ?& '{x,b}' from (select '{"a": 1, "b": "x", "c": [5, 6], "n": null}'::jsonb) s (j)
-- ?column?:jsonb | ?column?:text | ?column?:jsonb | ?column?:text | ?column?:jsonb | ?column?:text | int4:int4 | ?column?:bool | ?column?:bool | ?column?:bool
-- 1 | x | 6 | 5 | NULL | NULL | 1 | t | t | f
select ('"x"'::jsonb)::int
-- ERROR 22023: cannot cast jsonb string to type integer
select '{"a": [1, 2, {"b": 3}]}'::jsonb @> '{"a": [{"b": 3}, 1]}', '[1]'::jsonb @> '1', '{"a": [1]}'::jsonb @> '{"a": 1}', '{}'::jsonb <@ '{"a": 1}', '[[]]'::jsonb @> '[]'
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | t | f | t | t
select '{"a": 1}'::jsonb || '{"a": 2, "b": 3}', '[1]'::jsonb || '2', '{"a": 1, "b": 2}'::jsonb - 'a', '["a", "b"]'::jsonb - array['b'], 'x' || '1'::text::jsonb::text
-- ?column?:jsonb | ?column?:jsonb | ?column?:jsonb | ?column?:jsonb | ?column?:text
-- {"a": 2, "b": 3} | [1, 2] | {"b": 2} | ["a"] | x1
select jsonb_build_object('n', 1.0, 't', timestamptz '2024-01-01', 'a', array[1, null], 2, 'x', 'r', row(1, 'b')), jsonb_build_array(), to_jsonb('a'::text), jsonb_typeof('[]'), jsonb_array_length('[1, 2]')
-- jsonb_build_object:jsonb | jsonb_build_array:jsonb | to_jsonb:jsonb | jsonb_typeof:text | jsonb_array_length:int4
-- {"2": "x", "a": [1, null], "n": 1.0, "r": {"f1": 1, "f2": "b"}, "t": "2024-01-01T00:00:00+00:00"} | [] | "a" | array | 2
select jsonb_build_object('a')
-- ERROR 22023: argument list must have even number of elements
select jsonb_set('{"a": {"b": 1}}', '{a,c}', '2'), jsonb_set('{"a": 1}', '{b}', '2', false), jsonb_set('[1, 2]', '{-1}', '3'), jsonb_set('[1]', '{5}', '3'), jsonb_set('{}', '{a,b}', '1')
-- jsonb_set:jsonb | jsonb_set:jsonb | jsonb_set:jsonb | jsonb_set:jsonb | jsonb_set:jsonb
-- {"a": {"b": 1, "c": 2}} | {"a": 1} | [1, 3] | [1, 3] | {}
select * from jsonb_each_text('{"b": "x", "a": null}')
-- key:text | value:text
-- a | NULL
-- b | x
select jsonb_agg(value order by value desc) from jsonb_array_elements('[1, "a", null, [], {}, true, [1], 2.5]')
-- jsonb_agg:jsonb
-- [{}, [1], true, 2.5, 1, "a", null, []]
select array[1, 2]::bigint[], array[]::text[], array['1', '2']::int[], '{1.5,NULL}'::numeric(4,2)[], array[now()::date] = array[current_date], array[true], array[interval '1 day']
-- array:_int8 | array:_text | array:_int4 | numeric:_numeric | ?column?:bool | array:_bool | array:_interval
-- {1,2} | {} | {1,2} | {1.50,NULL} | t | {t} | {"1 day"}
select array[]
-- ERROR 42P18: cannot determine type of empty array
select a[1], a[5], a[2:], a[:2], a[3:1], array_length(a, 1), array_length(a, 2), cardinality(a), array_upper(a, 1), array_lower(a, 1) from (select array[7, 8, 9]) s (a)
-- a:int4 | a:int4 | a:_int4 | a:_int4 | a:_int4 | array_length:int4 | array_length:int4 | cardinality:int4 | array_upper:int4 | array_lower:int4
-- 7 | NULL | {8,9} | {7,8} | {} | 3 | NULL | 3 | 3 | 1
select (1)[1]
-- ERROR 42804: cannot subscript type integer because it does not support subscripting
select array[1] || 2, 0 || array[1], array[1] || array[2::bigint], array['a'] || '{b}', array_append(null::text[], 'a'), array_cat(null::int[], null), array_prepend(1, '{}'::int[])
-- ?column?:_int4 | ?column?:_int4 | ?column?:_int8 | ?column?:_text | array_append:_text | array_cat:_int4 | array_prepend:_int4
-- {1,2} | {0,1} | {1,2} | {a,b} | {a} | NULL | {1}
select array_remove(array[1, null, 1, 2], 1), array_position(array['a', null], null), array_to_string(array[1, null, 2], '-'), string_to_array('a,,b', ','), string_to_array('', ',')
-- array_remove:_int4 | array_position:int4 | array_to_string:text | string_to_array:_text | string_to_array:_text
-- {NULL,2} | 2 | 1-2 | {a,"",b} | {}
select array[1, 2] @> array[2], array[1] <@ '{1,2}', array[1, null] && array[null::int], 2 = any ('{1,2}'::bigint[]), 2::bigint = any ('{1,2}')
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | t | f | t | t
select * from unnest(array[1, 2, 3], array['a']) u (n, s)
-- n:int4 | s:text
-- 1 | a
-- 2 | NULL
-- 3 | NULL
select unnest(array[interval '1 s']), 1
-- unnest:interval | ?column?:int4
-- 00:00:01 | 1
select * from generate_subscripts(array['a', 'b'], 1)
-- generate_subscripts:int4
-- 1
-- 2
select array_agg(n order by n desc), string_agg(n::text, '' order by n % 2, n), array_agg(distinct n % 2 order by n % 2) from generate_series(1::bigint, 4) n
-- array_agg:_int8 | string_agg:text | array_agg:_int8
-- {4,3,2,1} | 2413 | {0,1}
select row(1, 'a b', null, '', 'q"'), (1, row(2, 3)), (row(1, 2)).f2, row(), row(1, null) is null, row(1, null) is not null, row(null) is null, not row(1, null) is null
-- row:record | row:record | f2:int4 | row:record | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- (1,"a b",,"","q""") | (1,"(2,3)") | 2 | () | f | f | t | t
select (1, 2) < (1, 3), (1, null) < (2, 0), (1, null) <= (1, 0), (1, 2) = (1, null), (1, 2) <> (2, null), (1, 2) in ((0, 0), (1, 2)), (1, null::int) is distinct from (1, null::int)
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | t | NULL | NULL | t | t | f
select (1, 2) = (1, 2, 3)
-- ERROR 42601: unequal number of entries in row expressions
create table typed (u uuid primary key, i interval, j jsonb, k json, a bigint[], v varchar(2)[], x xid8)
-- CREATE TABLE
insert into typed values ('a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '1 day', '{"a": 1}', '{"a":1}', array[1, 2], '{ab}', '5') returning *
-- u:uuid | i:interval | j:jsonb | k:json | a:_int8 | v:_varchar | x:xid8
-- a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11 | 1 day | {"a": 1} | {"a":1} | {1,2} | {ab} | 5
-- INSERT 0 1
update typed set v = '{abc}'
-- ERROR 22001: value too long for type character varying(2)
select i * 2, j -> 'a', a[2] from typed where u = 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'
-- ?column?:interval | ?column?:jsonb | a:int8
-- 2 days | 1 | 2
begin; update typed set i = i; select xmin = pg_current_xact_id()::xid from typed; commit
-- BEGIN
-- UPDATE 1
-- ?column?:bool
-- t
-- COMMIT
select format('%s|%I|%L|%%|%2$s|%5s|%-3s|', 1, 'My', 'it''s', 'x'), format('%I.%I %L %s.', 'user', 'a', null, null), quote_ident('select'), quote_literal(1), quote_nullable(null), concat_ws('-', 1, null, true)
-- format:text | format:text | quote_ident:text | quote_literal:text | quote_nullable:text | concat_ws:text
-- 1|"My"|'it''s'|%|My| it's|x  | | "user".a NULL . | "select" | '1' | NULL | 1-t
select format('%s')
-- ERROR 22023: too few arguments for format()
select format('%d', 1)
-- ERROR 22023: unrecognized format() type specifier "d"
select replace('abab', 'b', 'xx'), split_part('a.b.c', '.', 2), split_part('a.b', '.', -1), strpos('éab', 'b'), position('z' in 'a'), left('abc', -1), right('abc', 2), lpad('7', 3, '0'), rpad('abc', 2), starts_with('ab', 'a')
-- replace:text | split_part:text | split_part:text | strpos:int4 | position:int4 | left:text | right:text | lpad:text | rpad:text | starts_with:bool
-- axxaxx | b | b | 3 | 0 | ab | bc | 007 | ab | t
select trim(both 'x' from 'xax'), trim(leading from ' a '), rtrim('a  '), trim(' a '), substring('abcd' from 2 for 2)
-- btrim:text | ltrim:text | rtrim:text | btrim:text | substring:text
-- a | a  | a | a | bc
select hashtext('orders'), hashtext(''), hashtext('a key of some length'), hashtextextended('orders', 0), hashtextextended('orders', 42)
-- hashtext:int4 | hashtext:int4 | hashtext:int4 | hashtextextended:int8 | hashtextextended:int8
-- 1108812256 | -1477818771 | 1182251813 | 6017552476215386592 | 3956140064754003798
select 'abc' ~ 'b+c$', 'ABC' ~* '^a', 'abc' !~ '\d', e'a\n' ~ 'a$', 'a$' ~ '[$]', 'Memory Usage: 9kB' ~ 'Memory Usage', 'a.c' ~ '^(a|b)\.c{1,2}'
-- ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool | ?column?:bool
-- t | t | t | f | t | t | t
select power(2, 10), 2 ^ -1, exp(0), sign(-2.5), sign(3)
-- power:float8 | ?column?:float8 | exp:float8 | sign:numeric | sign:float8
-- 1024 | 0.5 | 1 | -1 | 1
select 0 ^ -1
-- ERROR 2201F: zero raised to a negative power is undefined
