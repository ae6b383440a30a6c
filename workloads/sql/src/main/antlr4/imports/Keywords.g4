// Every keyword is a token, and is listed as either unreserved, which may be a name, or reserved.
grammar Keywords;

unreserved
    : ABORT | ACCESS | ACTION | ADD | ALTER | ALWAYS | ATTACH
    | BEGIN | BETWEEN | BY
    | CASCADE | CHAIN | CHARACTERISTICS | CHECKPOINT | COMMIT | COMMITTED | CONFLICT | CONSTRAINTS | CONTINUE | COPY
    | CURRENT
    | DEALLOCATE | DEFERRED | DELETE | DETACH | DISCARD | DROP
    | EXCLUSIVE | EXECUTE | EXISTS | EXPLAIN | EXTENSION
    | FILTER | FIRST
    | GENERATED
    | IDENTITY | IF | IMMEDIATE | INCLUDE | INDEX | INSERT | ISOLATION
    | KEY
    | LAST | LEVEL | LOCAL | LOCK | LOCKED
    | MATCH | MATCHED | MATERIALIZED | MERGE | MODE
    | NEXT | NO | NOTHING | NOWAIT | NULLS
    | OF
    | PARTITION | PRECISION | PREPARE
    | READ | RECURSIVE | RELEASE | REPEATABLE | RESET | RESTART | RESTRICT | ROLLBACK | ROW | ROWS
    | SAVEPOINT | SERIALIZABLE | SESSION | SET | SHARE | SHOW | SIMPLE | SKIP_ | SOURCE | START | STDIN | STDOUT
    | TARGET | TIME | TRANSACTION | TRUNCATE
    | UNCOMMITTED | UNKNOWN | UNLOGGED | UPDATE
    | VACUUM | VALID | VALIDATE | VALUES | VARYING
    | WITHOUT | WORK | WRITE
    | ZONE
    ;

reserved
    : ALL | ANALYZE | AND | ANY | ARRAY | AS | ASC
    | CASE | CAST | CHECK | CONSTRAINT | CREATE | CROSS
    | DEFAULT | DEFERRABLE | DESC | DISTINCT | DO
    | ELSE | END | EXCEPT
    | FALSE | FETCH | FOR | FOREIGN | FREEZE | FROM | FULL
    | GROUP
    | HAVING
    | ILIKE | IN | INITIALLY | INNER | INTERSECT | INTO | IS | ISNULL
    | JOIN
    | LATERAL | LEFT | LIKE | LIMIT
    | NATURAL | NOT | NOTNULL | NULL
    | OFFSET | ON | ONLY | OR | ORDER | OTHER_RESERVED | OUTER
    | PRIMARY
    | REFERENCES | RETURNING | RIGHT
    | SELECT | SOME | SPECIAL_VALUE
    | TABLE | THEN | TO | TRUE
    | UNION | UNIQUE | USING
    | VERBOSE
    | WHEN | WHERE | WITH
    ;

ABORT: 'abort'; ACCESS: 'access'; ACTION: 'action'; ADD: 'add'; ALL: 'all'; ALTER: 'alter'; ALWAYS: 'always';
ANALYZE: 'analyze' | 'analyse'; AND: 'and'; ANY: 'any'; ARRAY: 'array'; AS: 'as'; ASC: 'asc'; ATTACH: 'attach';
BEGIN: 'begin'; BETWEEN: 'between'; BY: 'by';
CASCADE: 'cascade'; CASE: 'case'; CAST: 'cast'; CHAIN: 'chain'; CHARACTERISTICS: 'characteristics'; CHECK: 'check';
CHECKPOINT: 'checkpoint'; COMMIT: 'commit'; COMMITTED: 'committed'; CONFLICT: 'conflict'; CONSTRAINT: 'constraint';
CONSTRAINTS: 'constraints'; CONTINUE: 'continue'; COPY: 'copy'; CREATE: 'create'; CROSS: 'cross'; CURRENT: 'current';
DEALLOCATE: 'deallocate'; DEFAULT: 'default'; DEFERRABLE: 'deferrable'; DEFERRED: 'deferred'; DELETE: 'delete';
DESC: 'desc'; DETACH: 'detach'; DISCARD: 'discard'; DISTINCT: 'distinct'; DO: 'do'; DROP: 'drop';
ELSE: 'else'; END: 'end'; EXCEPT: 'except'; EXCLUSIVE: 'exclusive'; EXECUTE: 'execute'; EXISTS: 'exists';
EXPLAIN: 'explain'; EXTENSION: 'extension';
FALSE: 'false'; FETCH: 'fetch'; FILTER: 'filter'; FIRST: 'first'; FOR: 'for'; FOREIGN: 'foreign'; FREEZE: 'freeze';
FROM: 'from'; FULL: 'full';
GENERATED: 'generated'; GROUP: 'group';
HAVING: 'having';
IDENTITY: 'identity'; IF: 'if'; ILIKE: 'ilike'; IMMEDIATE: 'immediate'; IN: 'in'; INCLUDE: 'include'; INDEX: 'index';
INITIALLY: 'initially'; INNER: 'inner'; INSERT: 'insert'; INTERSECT: 'intersect'; INTO: 'into'; IS: 'is';
ISNULL: 'isnull'; ISOLATION: 'isolation';
JOIN: 'join';
KEY: 'key';
LAST: 'last'; LATERAL: 'lateral'; LEFT: 'left'; LEVEL: 'level'; LIKE: 'like'; LIMIT: 'limit'; LOCAL: 'local';
LOCK: 'lock'; LOCKED: 'locked';
MATCH: 'match'; MATCHED: 'matched'; MATERIALIZED: 'materialized'; MERGE: 'merge'; MODE: 'mode';
NATURAL: 'natural'; NEXT: 'next'; NO: 'no'; NOT: 'not'; NOTHING: 'nothing'; NOTNULL: 'notnull'; NOWAIT: 'nowait';
NULL: 'null'; NULLS: 'nulls';
OF: 'of'; OFFSET: 'offset'; ON: 'on'; ONLY: 'only'; OR: 'or'; ORDER: 'order'; OUTER: 'outer';
PARTITION: 'partition'; PRECISION: 'precision'; PREPARE: 'prepare'; PRIMARY: 'primary';
READ: 'read'; RECURSIVE: 'recursive'; REFERENCES: 'references'; RELEASE: 'release'; REPEATABLE: 'repeatable';
RESET: 'reset'; RESTART: 'restart'; RESTRICT: 'restrict'; RETURNING: 'returning'; RIGHT: 'right'; ROLLBACK: 'rollback';
ROW: 'row'; ROWS: 'rows';
SAVEPOINT: 'savepoint'; SELECT: 'select'; SERIALIZABLE: 'serializable'; SESSION: 'session'; SET: 'set'; SHARE: 'share';
SHOW: 'show'; SIMPLE: 'simple'; SKIP_: 'skip'; SOME: 'some'; SOURCE: 'source'; START: 'start'; STDIN: 'stdin';
STDOUT: 'stdout';
TABLE: 'table'; TARGET: 'target'; THEN: 'then'; TIME: 'time'; TO: 'to'; TRANSACTION: 'transaction'; TRUE: 'true';
TRUNCATE: 'truncate';
UNCOMMITTED: 'uncommitted'; UNION: 'union'; UNIQUE: 'unique'; UNKNOWN: 'unknown'; UNLOGGED: 'unlogged';
UPDATE: 'update'; USING: 'using';
VACUUM: 'vacuum'; VALID: 'valid'; VALIDATE: 'validate'; VALUES: 'values'; VARYING: 'varying'; VERBOSE: 'verbose';
WHEN: 'when'; WHERE: 'where'; WITH: 'with'; WITHOUT: 'without'; WORK: 'work'; WRITE: 'write';
ZONE: 'zone';

SPECIAL_VALUE
    : 'current_date' | 'current_time' | 'current_timestamp' | 'localtime' | 'localtimestamp' | 'current_user'
    | 'current_role' | 'session_user' | 'user' | 'current_catalog' | 'current_schema' | 'system_user'
    ;
OTHER_RESERVED
    : 'asymmetric' | 'authorization' | 'binary' | 'both' | 'collate' | 'collation' | 'column' | 'concurrently'
    | 'grant' | 'leading' | 'overlaps' | 'placing' | 'similar' | 'symmetric' | 'tablesample' | 'trailing' | 'variadic'
    | 'window'
    ;
