// Every keyword is a token, and is listed as either unreserved, which may be a name, or reserved.
grammar Keywords;

unreserved
    : ABORT | ACCESS | ACTION | ADD | AFTER | ALTER | ALWAYS | AT | ATTACH
    | BEFORE | BEGIN | BETWEEN | BY
    | CACHE | CALL | CALLED | CASCADE | CHAIN | CHARACTERISTICS | CHECKPOINT | COMMIT | COMMITTED | CONFLICT
    | CONSTRAINTS | CONTINUE | COPY | COST | CURRENT | CYCLE
    | DEALLOCATE | DEFERRED | DEFINER | DELETE | DETACH | DISABLE | DISCARD | DROP
    | EACH | ENABLE | ENUM | EXCLUSIVE | EXECUTE | EXISTS | EXPLAIN | EXTENSION | EXTRACT
    | FILTER | FIRST | FORCE | FUNCTION
    | GENERATED
    | IDENTITY | IF | IMMEDIATE | IMMUTABLE | INCLUDE | INCREMENT | INDEX | INHERITS | INOUT | INPUT | INSERT | INTERVAL
    | INTERVAL_FIELD | INVOKER | ISOLATION
    | KEY
    | LANGUAGE | LAST | LEAKPROOF | LEVEL | LOCAL | LOCK | LOCKED
    | MATCH | MATCHED | MATERIALIZED | MAXVALUE | MERGE | MINVALUE | MODE
    | NEXT | NO | NOTHING | NOWAIT | NULLS
    | OF | OPTIONS | ORDINALITY | OUT | OVERRIDING | OWNED
    | PARALLEL | PARTITION | POSITION | PRECISION | PREPARE | PROCEDURE
    | READ | RECURSIVE | RELEASE | REPEATABLE | REPLACE | RESET | RESTART | RESTRICT | RETURN | RETURNS | ROLLBACK | ROW
    | ROWS
    | SAVEPOINT | SCHEMA | SECURITY | SEQUENCE | SERIALIZABLE | SESSION | SET | SETOF | SHARE | SHOW | SIMPLE | SKIP_
    | SOURCE | STABLE | START | STATEMENT | STDIN | STDOUT | STORED | STRICT | SUBSTRING | SYSTEM
    | TARGET | TIME | TRANSACTION | TRIGGER | TRIM | TRUNCATE | TYPE
    | UNCOMMITTED | UNKNOWN | UNLOGGED | UPDATE
    | VACUUM | VALID | VALIDATE | VALUE | VALUES | VARYING | VIEW | VOLATILE
    | WITHOUT | WORK | WRITE
    | ZONE
    ;

reserved
    : ALL | ANALYZE | AND | ANY | ARRAY | AS | ASC
    | BOTH
    | CASE | CAST | CHECK | COLUMN | CONSTRAINT | CREATE | CROSS
    | DEFAULT | DEFERRABLE | DESC | DISTINCT | DO
    | ELSE | END | EXCEPT
    | FALSE | FETCH | FOR | FOREIGN | FREEZE | FROM | FULL
    | GROUP
    | HAVING
    | ILIKE | IN | INITIALLY | INNER | INTERSECT | INTO | IS | ISNULL
    | JOIN
    | LATERAL | LEADING | LEFT | LIKE | LIMIT
    | NATURAL | NOT | NOTNULL | NULL
    | OFFSET | ON | ONLY | OR | ORDER | OTHER_RESERVED | OUTER
    | PRIMARY
    | REFERENCES | RETURNING | RIGHT
    | SELECT | SOME | SPECIAL_VALUE
    | TABLE | THEN | TO | TRAILING | TRUE
    | UNION | UNIQUE | USING
    | VARIADIC | VERBOSE
    | WHEN | WHERE | WITH
    ;

ABORT: 'abort'; ACCESS: 'access'; ACTION: 'action'; ADD: 'add'; AFTER: 'after'; ALL: 'all'; ALTER: 'alter';
ALWAYS: 'always'; ANALYZE: 'analyze' | 'analyse'; AND: 'and'; ANY: 'any'; ARRAY: 'array'; AS: 'as'; ASC: 'asc';
AT: 'at'; ATTACH: 'attach';
BEFORE: 'before'; BEGIN: 'begin'; BETWEEN: 'between'; BOTH: 'both'; BY: 'by';
CACHE: 'cache'; CALL: 'call'; CALLED: 'called'; CASCADE: 'cascade'; CASE: 'case'; CAST: 'cast'; CHAIN: 'chain';
CHARACTERISTICS: 'characteristics'; CHECK: 'check'; CHECKPOINT: 'checkpoint'; COLUMN: 'column'; COMMIT: 'commit';
COMMITTED: 'committed'; CONFLICT: 'conflict'; CONSTRAINT: 'constraint'; CONSTRAINTS: 'constraints';
CONTINUE: 'continue'; COPY: 'copy'; COST: 'cost'; CREATE: 'create'; CROSS: 'cross'; CURRENT: 'current'; CYCLE: 'cycle';
DEALLOCATE: 'deallocate'; DEFAULT: 'default'; DEFERRABLE: 'deferrable'; DEFERRED: 'deferred'; DEFINER: 'definer';
DELETE: 'delete'; DESC: 'desc'; DETACH: 'detach'; DISABLE: 'disable'; DISCARD: 'discard'; DISTINCT: 'distinct';
DO: 'do'; DROP: 'drop';
EACH: 'each'; ELSE: 'else'; ENABLE: 'enable'; END: 'end'; ENUM: 'enum'; EXCEPT: 'except'; EXCLUSIVE: 'exclusive';
EXECUTE: 'execute'; EXISTS: 'exists'; EXPLAIN: 'explain'; EXTENSION: 'extension'; EXTRACT: 'extract';
FALSE: 'false'; FETCH: 'fetch'; FILTER: 'filter'; FIRST: 'first'; FOR: 'for'; FORCE: 'force'; FOREIGN: 'foreign';
FREEZE: 'freeze'; FROM: 'from'; FULL: 'full'; FUNCTION: 'function';
GENERATED: 'generated'; GROUP: 'group';
HAVING: 'having';
IDENTITY: 'identity'; IF: 'if'; ILIKE: 'ilike'; IMMEDIATE: 'immediate'; IMMUTABLE: 'immutable'; IN: 'in';
INCLUDE: 'include'; INCREMENT: 'increment'; INDEX: 'index'; INHERITS: 'inherits'; INITIALLY: 'initially';
INNER: 'inner'; INOUT: 'inout'; INPUT: 'input'; INSERT: 'insert'; INTERSECT: 'intersect'; INTERVAL: 'interval';
INTO: 'into'; INVOKER: 'invoker'; IS: 'is'; ISNULL: 'isnull'; ISOLATION: 'isolation';
JOIN: 'join';
KEY: 'key';
LANGUAGE: 'language'; LAST: 'last'; LATERAL: 'lateral'; LEADING: 'leading'; LEAKPROOF: 'leakproof'; LEFT: 'left';
LEVEL: 'level'; LIKE: 'like'; LIMIT: 'limit'; LOCAL: 'local'; LOCK: 'lock'; LOCKED: 'locked';
MATCH: 'match'; MATCHED: 'matched'; MATERIALIZED: 'materialized'; MAXVALUE: 'maxvalue'; MERGE: 'merge';
MINVALUE: 'minvalue'; MODE: 'mode';
NATURAL: 'natural'; NEXT: 'next'; NO: 'no'; NOT: 'not'; NOTHING: 'nothing'; NOTNULL: 'notnull'; NOWAIT: 'nowait';
NULL: 'null'; NULLS: 'nulls';
OF: 'of'; OFFSET: 'offset'; ON: 'on'; ONLY: 'only'; OPTIONS: 'options'; OR: 'or'; ORDER: 'order';
ORDINALITY: 'ordinality'; OUT: 'out'; OUTER: 'outer'; OVERRIDING: 'overriding'; OWNED: 'owned';
PARALLEL: 'parallel'; PARTITION: 'partition'; POSITION: 'position'; PRECISION: 'precision'; PREPARE: 'prepare';
PRIMARY: 'primary'; PROCEDURE: 'procedure';
READ: 'read'; RECURSIVE: 'recursive'; REFERENCES: 'references'; RELEASE: 'release'; REPEATABLE: 'repeatable';
REPLACE: 'replace'; RESET: 'reset'; RESTART: 'restart'; RESTRICT: 'restrict'; RETURN: 'return'; RETURNING: 'returning';
RETURNS: 'returns'; RIGHT: 'right'; ROLLBACK: 'rollback'; ROW: 'row'; ROWS: 'rows';
SAVEPOINT: 'savepoint'; SCHEMA: 'schema'; SECURITY: 'security'; SELECT: 'select'; SEQUENCE: 'sequence';
SERIALIZABLE: 'serializable'; SESSION: 'session'; SET: 'set'; SETOF: 'setof'; SHARE: 'share'; SHOW: 'show';
SIMPLE: 'simple'; SKIP_: 'skip'; SOME: 'some'; SOURCE: 'source'; STABLE: 'stable'; START: 'start';
STATEMENT: 'statement'; STDIN: 'stdin'; STDOUT: 'stdout'; STORED: 'stored'; STRICT: 'strict'; SUBSTRING: 'substring';
SYSTEM: 'system';
TABLE: 'table'; TARGET: 'target'; THEN: 'then'; TIME: 'time'; TO: 'to'; TRAILING: 'trailing';
TRANSACTION: 'transaction'; TRIGGER: 'trigger'; TRIM: 'trim'; TRUE: 'true'; TRUNCATE: 'truncate'; TYPE: 'type';
UNCOMMITTED: 'uncommitted'; UNION: 'union'; UNIQUE: 'unique'; UNKNOWN: 'unknown'; UNLOGGED: 'unlogged';
UPDATE: 'update'; USING: 'using';
VACUUM: 'vacuum'; VALID: 'valid'; VALIDATE: 'validate'; VALUE: 'value'; VALUES: 'values'; VARIADIC: 'variadic';
VARYING: 'varying'; VERBOSE: 'verbose'; VIEW: 'view'; VOLATILE: 'volatile';
WHEN: 'when'; WHERE: 'where'; WITH: 'with'; WITHOUT: 'without'; WORK: 'work'; WRITE: 'write';
ZONE: 'zone';

SPECIAL_VALUE
    : 'current_date' | 'current_time' | 'current_timestamp' | 'localtime' | 'localtimestamp' | 'current_user'
    | 'current_role' | 'session_user' | 'user' | 'current_catalog' | 'current_schema' | 'system_user'
    ;
OTHER_RESERVED
    : 'asymmetric' | 'authorization' | 'binary' | 'collate' | 'collation' | 'concurrently'
    | 'grant' | 'overlaps' | 'placing' | 'similar' | 'symmetric' | 'tablesample'
    | 'window'
    ;
INTERVAL_FIELD : 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' ;
