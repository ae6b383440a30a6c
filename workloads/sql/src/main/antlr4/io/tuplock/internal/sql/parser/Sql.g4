// The SQL that tuplock runs. Text is cut into statements before it gets here, and Unsupported decides whether what this
// grammar rejects is a syntax error or a part of PostgreSQL that is left out.
grammar Sql;

options { caseInsensitive = true; }

@lexer::members {
    /** Moves past the closer, counting openers if there are any. Without it, the token becomes UNTERMINATED. */
    private boolean skipPast(String closer, String opener) {
        for (int depth = 1; depth > 0; ) {
            if (_input.LA(1) == EOF) {
                setType(UNTERMINATED);
                return false;
            } else if (accept(closer)) {
                depth--;
            } else if (opener != null && accept(opener)) {
                depth++;
            } else {
                _input.consume();
            }
        }
        return true;
    }

    private boolean accept(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (_input.LA(i + 1) != text.charAt(i)) {
                return false;
            }
        }
        _input.seek(_input.index() + text.length());
        return true;
    }
}

single : statement (SEMICOLON | EOF) ;

statement : query | definition | utility | transaction ;

// Queries

query : (WITH commonTable (',' commonTable)*)? (select | insert | update | delete) ;
commonTable : name names? AS (NOT? MATERIALIZED)? '(' query ')' ;

select : selectCore (ORDER BY sortKey (',' sortKey)*)? (limit | offset | locking)* ;
selectCore
    : SELECT (ALL | DISTINCT)? targets? (FROM fromItem (',' fromItem)*)? where?
      (GROUP BY groups=exprs)? (HAVING having=expr)?                                       # plainSelect
    | VALUES valuesRow (',' valuesRow)*                                                    # valuesSelect
    | TABLE relation                                                                       # tableSelect
    ;
targets : target (',' target)* ;
target : (name '.')? star='*' | expr (AS label | name)? ;
fromItem : (relation | call | '(' query ')') (AS? name names?)? ;
relation : ONLY? qualifiedName ;
where : WHERE expr ;
valuesRow : '(' exprs ')' ;
sortKey : expr (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit : LIMIT (ALL | expr) | FETCH (FIRST | NEXT) operand? (ROW | ROWS) ONLY ;
offset : OFFSET expr (ROW | ROWS)? ;
locking : FOR (NO KEY UPDATE | UPDATE | KEY SHARE | SHARE) (OF name)? (NOWAIT | SKIP_ LOCKED)? ;

insert : INSERT INTO qualifiedName (AS name)? names? (DEFAULT VALUES | query | '(' query ')') onConflict? returning? ;
onConflict
    : ON CONFLICT ('(' indexElements ')' arbiterWhere=where? | ON CONSTRAINT name)?
      DO (NOTHING | UPDATE assignments updateWhere=where?)
    ;
update : UPDATE relation (AS? name)? assignments where? returning? ;
assignments : SET assignment (',' assignment)* ;
assignment : name '=' expr | names '=' ROW? valuesRow ;
delete : DELETE FROM relation (AS? name)? where? returning? ;
returning : RETURNING targets ;

// Definitions

definition
    : CREATE UNLOGGED? TABLE ifNotExists? table=qualifiedName
      ( '(' (tableElement (',' tableElement)*)? ')' | PARTITION OF parent=qualifiedName bound )
      (PARTITION BY strategy=name '(' exprs ')')? (WITH optionList)?                       # createTable
    | CREATE UNLOGGED? TABLE ifNotExists? qualifiedName (WITH optionList)? AS query        # createTableAs
    | CREATE UNIQUE? INDEX (ifNotExists? index=name)? ON qualifiedName (USING method=name)?
      '(' indexElements ')' (INCLUDE names)? (WITH optionList)? where?                     # createIndex
    | CREATE EXTENSION ifNotExists? name                                                   # createExtension
    | DROP kind=(TABLE | INDEX | EXTENSION) (IF EXISTS)? qualifiedNames (CASCADE | RESTRICT)? # drop
    | TRUNCATE TABLE? qualifiedNames ((RESTART | CONTINUE) IDENTITY)? (CASCADE | RESTRICT)? # truncate
    | ALTER TABLE (IF EXISTS)? relation alteration (',' alteration)*                       # alterTable
    ;
ifNotExists : IF NOT EXISTS ;
tableElement : tableConstraint | name typeName columnConstraint* ;
columnConstraint
    : (CONSTRAINT name)?
      ( NOT? NULL | DEFAULT operand | GENERATED (ALWAYS | BY DEFAULT) AS IDENTITY
      | PRIMARY KEY | UNIQUE | CHECK '(' expr ')' | references )
    ;
tableConstraint
    : (CONSTRAINT name)?
      ( (PRIMARY KEY | UNIQUE) columns=names (INCLUDE included=names)? | CHECK '(' expr ')'
      | FOREIGN KEY columns=names references ) (NOT VALID)?
    ;
references : REFERENCES qualifiedName names? (MATCH SIMPLE)? keyAction* deferral* ;
keyAction : ON (DELETE | UPDATE) (NO ACTION | RESTRICT | CASCADE | SET NULL | SET DEFAULT) ;
deferral : NOT? DEFERRABLE | INITIALLY (DEFERRED | IMMEDIATE) ;
bound
    : DEFAULT
    | FOR VALUES (IN valuesRow | FROM valuesRow TO valuesRow | WITH optionList)
    ;
indexElements : sortKey (',' sortKey)* ;
alteration
    : ADD tableConstraint                                                                  # addConstraint
    | DROP CONSTRAINT (IF EXISTS)? name                                                    # dropConstraint
    | VALIDATE CONSTRAINT name                                                             # validateConstraint
    | ATTACH PARTITION qualifiedName bound                                                 # attachPartition
    | DETACH PARTITION qualifiedName                                                       # detachPartition
    | SET optionList                                                                       # setOptions
    ;
typeName
    : (name '.')? base=name (PRECISION | VARYING)? ('(' INTEGER (',' INTEGER)? ')')? timeZone? (array='[' ']')? ;
timeZone : (WITH | WITHOUT) TIME ZONE ;

// Utilities

utility
    : VACUUM (optionList | FULL? FREEZE? VERBOSE? ANALYZE?) qualifiedNames?                # vacuum
    | ANALYZE (optionList | VERBOSE)? qualifiedNames?                                      # analyze
    | LOCK TABLE? relation (',' relation)* (IN lockMode MODE)? NOWAIT?                     # lock
    | SET (SESSION | LOCAL)? (settingName (TO | '=') | TIME ZONE) (DEFAULT | word (',' word)*) # set
    | RESET (ALL | settingName)                                                            # reset
    | SHOW (settingName | TRANSACTION ISOLATION LEVEL | TIME ZONE)                         # show
    | PREPARE name ('(' typeName (',' typeName)* ')')? AS query                            # prepare
    | EXECUTE name valuesRow?                                                              # execute
    | DEALLOCATE PREPARE? (ALL | name)                                                     # deallocate
    | DISCARD ALL                                                                          # discardAll
    | COPY (qualifiedName names? | '(' query ')') (FROM | TO) (STDIN | STDOUT | STRING)
      WITH? (optionList | oldCopyOption*)                                                  # copy
    | CHECKPOINT                                                                           # checkpoint
    ;
lockMode
    : ACCESS (SHARE | EXCLUSIVE) | ROW (SHARE | EXCLUSIVE) | SHARE ((UPDATE | ROW) EXCLUSIVE)? | EXCLUSIVE ;
settingName : name ('.' name)* ;
optionList : '(' option (',' option)* ')' ;
option : (name '.')? label ('='? word)? ;
oldCopyOption : label (AS? STRING)? ;
word : label | STRING | sign=('+' | '-')? (INTEGER | DECIMAL) ;

transaction
    : (BEGIN work? | START TRANSACTION) modes?                                             # begin
    | (COMMIT | END | ROLLBACK | ABORT) work? (AND NO? CHAIN)?                             # end
    | SAVEPOINT name                                                                       # savepoint
    | RELEASE SAVEPOINT? name                                                              # release
    | ROLLBACK work? TO SAVEPOINT? name                                                    # rollbackTo
    | SET (LOCAL | SESSION (CHARACTERISTICS AS)?)? TRANSACTION modes                       # setTransaction
    | SET CONSTRAINTS ALL (DEFERRED | IMMEDIATE)                                           # setConstraints
    ;
work : WORK | TRANSACTION ;
modes : transactionMode (','? transactionMode)* ;
transactionMode : ISOLATION LEVEL level | READ (ONLY | WRITE) | NOT? DEFERRABLE ;
level : READ (COMMITTED | UNCOMMITTED) | REPEATABLE READ | SERIALIZABLE ;

// Expressions, loosest binding first

exprs : expr (',' expr)* ;
expr : conjunction (OR conjunction)* ;
conjunction : test (AND test)* ;
test
    : operand predicate?                                                                   # predicateTest
    | test comparator (ANY | SOME | ALL) '(' (query | expr) ')'                            # quantifiedTest
    | test comparator test                                                                 # comparisonTest
    | test IS NOT? DISTINCT FROM test                                                      # distinctTest
    | test (IS NOT? (NULL | TRUE | FALSE | UNKNOWN) | ISNULL | NOTNULL)                    # isTest
    | NOT test                                                                             # notTest
    ;
comparator : '=' | '<>' | '!=' | '<' | '<=' | '>' | '>=' ;
predicate : NOT? (BETWEEN operand AND operand | IN '(' (query | exprs) ')' | (LIKE | ILIKE) operand) ;
operand
    : primary                                                                              # primaryOperand
    | operand '::' typeName                                                                # castOperand
    | op=('+' | '-') operand                                                               # prefixOperand
    | operand op='^' operand                                                               # infixOperand
    | operand op=('*' | '/' | '%') operand                                                 # infixOperand
    | operand op=('+' | '-') operand                                                       # infixOperand
    | operand op=OPERATOR operand                                                          # infixOperand
    | op=OPERATOR operand                                                                  # prefixOperand
    ;
primary
    : (INTEGER | DECIMAL | STRING | NULL | TRUE | FALSE | DEFAULT | PARAMETER)             # constant
    | SPECIAL_VALUE                                                                        # specialValue
    | CASE subject=expr? (WHEN when+=expr THEN then+=expr)+ (ELSE otherwise=expr)? END     # case
    | CAST '(' expr AS typeName ')'                                                        # cast
    | EXISTS '(' query ')'                                                                 # exists
    | ARRAY ('[' exprs ']' | '(' query ')')                                                # array
    | '(' (query | exprs) ')'                                                              # parenthesized
    | call (FILTER '(' where ')')?                                                         # functionCall
    | name timeZone? STRING                                                                # typedConstant
    | name ('.' label)*                                                                    # column
    ;
call : qualifiedName '(' (star='*' | (ALL | DISTINCT)? exprs)? ')' ;

// Names

qualifiedNames : qualifiedName (',' qualifiedName)* ;
qualifiedName : (schema=name '.')? object=name ;
names : '(' name (',' name)* ')' ;
name : IDENTIFIER | QUOTED_IDENTIFIER | unreserved ;
label : name | reserved ;
unreserved
    : ABORT | ACCESS | ACTION | ADD | ALTER | ALWAYS | ATTACH | BEGIN | BETWEEN | BY | CASCADE | CHAIN
    | CHARACTERISTICS | CHECKPOINT | COMMIT | COMMITTED | CONFLICT | CONSTRAINTS | CONTINUE | COPY | DEALLOCATE
    | DEFERRED | DELETE | DETACH | DISCARD | DROP | EXCLUSIVE | EXECUTE | EXISTS | EXTENSION | FILTER | FIRST
    | GENERATED | IDENTITY | IF | IMMEDIATE | INCLUDE | INDEX | INSERT | ISOLATION | KEY | LAST | LEVEL | LOCAL
    | LOCK | LOCKED | MATCH | MATERIALIZED | MODE | NEXT | NO | NOTHING | NOWAIT | NULLS | OF | PARTITION
    | PRECISION | PREPARE | READ | RELEASE | REPEATABLE | RESET | RESTART | RESTRICT | ROLLBACK | ROW | ROWS
    | SAVEPOINT | SERIALIZABLE | SESSION | SET | SHARE | SHOW | SIMPLE | SKIP_ | START | STDIN | STDOUT | TIME
    | TRANSACTION | TRUNCATE | UNCOMMITTED | UNKNOWN | UNLOGGED | UPDATE | VACUUM | VALID | VALIDATE | VALUES
    | VARYING | WITHOUT | WORK | WRITE | ZONE
    ;
reserved
    : ALL | ANALYZE | AND | ANY | ARRAY | AS | ASC | CASE | CAST | CHECK | CONSTRAINT | CREATE | DEFAULT
    | DEFERRABLE | DESC | DISTINCT | DO | ELSE | END | FALSE | FETCH | FOR | FOREIGN | FREEZE | FROM | FULL | GROUP
    | HAVING | ILIKE | IN | INITIALLY | INTO | IS | ISNULL | LIKE | LIMIT | NOT | NOTNULL | NULL | OFFSET | ON
    | ONLY | OR | ORDER | PRIMARY | REFERENCES | RETURNING | SELECT | SOME | TABLE | THEN | TO | TRUE | UNIQUE
    | USING | VERBOSE | WHEN | WHERE | WITH | SPECIAL_VALUE | OTHER_RESERVED
    ;

ABORT: 'abort'; ACCESS: 'access'; ACTION: 'action'; ADD: 'add'; ALL: 'all'; ALTER: 'alter'; ALWAYS: 'always';
ANALYZE: 'analyze' | 'analyse'; AND: 'and'; ANY: 'any'; ARRAY: 'array'; AS: 'as'; ASC: 'asc'; ATTACH: 'attach';
BEGIN: 'begin'; BETWEEN: 'between'; BY: 'by'; CASCADE: 'cascade'; CASE: 'case'; CAST: 'cast'; CHAIN: 'chain';
CHARACTERISTICS: 'characteristics'; CHECK: 'check'; CHECKPOINT: 'checkpoint'; COMMIT: 'commit'; COMMITTED: 'committed';
CONFLICT: 'conflict'; CONSTRAINT: 'constraint'; CONSTRAINTS: 'constraints'; CONTINUE: 'continue'; COPY: 'copy';
CREATE: 'create'; DEALLOCATE: 'deallocate'; DEFAULT: 'default'; DEFERRABLE: 'deferrable'; DEFERRED: 'deferred';
DELETE: 'delete'; DESC: 'desc'; DETACH: 'detach'; DISCARD: 'discard'; DISTINCT: 'distinct'; DO: 'do'; DROP: 'drop';
ELSE: 'else'; END: 'end'; EXCLUSIVE: 'exclusive'; EXECUTE: 'execute'; EXISTS: 'exists'; EXTENSION: 'extension';
FALSE: 'false'; FETCH: 'fetch'; FILTER: 'filter'; FIRST: 'first'; FOR: 'for'; FOREIGN: 'foreign'; FREEZE: 'freeze';
FROM: 'from'; FULL: 'full'; GENERATED: 'generated'; GROUP: 'group'; HAVING: 'having'; IDENTITY: 'identity'; IF: 'if';
ILIKE: 'ilike'; IMMEDIATE: 'immediate'; IN: 'in'; INCLUDE: 'include'; INDEX: 'index'; INITIALLY: 'initially';
INSERT: 'insert'; INTO: 'into'; IS: 'is'; ISNULL: 'isnull'; ISOLATION: 'isolation'; KEY: 'key'; LAST: 'last';
LEVEL: 'level'; LIKE: 'like'; LIMIT: 'limit'; LOCAL: 'local'; LOCK: 'lock'; LOCKED: 'locked'; MATCH: 'match';
MATERIALIZED: 'materialized'; MODE: 'mode'; NEXT: 'next'; NO: 'no'; NOT: 'not'; NOTHING: 'nothing'; NOTNULL: 'notnull';
NOWAIT: 'nowait'; NULL: 'null'; NULLS: 'nulls'; OF: 'of'; OFFSET: 'offset'; ON: 'on'; ONLY: 'only'; OR: 'or';
ORDER: 'order'; PARTITION: 'partition'; PRECISION: 'precision'; PREPARE: 'prepare'; PRIMARY: 'primary'; READ: 'read';
REFERENCES: 'references'; RELEASE: 'release'; REPEATABLE: 'repeatable'; RESET: 'reset'; RESTART: 'restart';
RESTRICT: 'restrict'; RETURNING: 'returning'; ROLLBACK: 'rollback'; ROW: 'row'; ROWS: 'rows'; SAVEPOINT: 'savepoint';
SELECT: 'select'; SERIALIZABLE: 'serializable'; SESSION: 'session'; SET: 'set'; SHARE: 'share'; SHOW: 'show';
SIMPLE: 'simple'; SKIP_: 'skip'; SOME: 'some'; START: 'start'; STDIN: 'stdin'; STDOUT: 'stdout'; TABLE: 'table';
THEN: 'then'; TIME: 'time'; TO: 'to'; TRANSACTION: 'transaction'; TRUE: 'true'; TRUNCATE: 'truncate';
UNCOMMITTED: 'uncommitted'; UNIQUE: 'unique'; UNKNOWN: 'unknown'; UNLOGGED: 'unlogged'; UPDATE: 'update';
USING: 'using'; VACUUM: 'vacuum'; VALID: 'valid'; VALIDATE: 'validate'; VALUES: 'values'; VARYING: 'varying';
VERBOSE: 'verbose'; WHEN: 'when'; WHERE: 'where'; WITH: 'with'; WITHOUT: 'without'; WORK: 'work'; WRITE: 'write';
ZONE: 'zone';

SPECIAL_VALUE
    : 'current_date' | 'current_time' | 'current_timestamp' | 'localtime' | 'localtimestamp' | 'current_user'
    | 'current_role' | 'session_user' | 'user' | 'current_catalog' | 'current_schema' | 'system_user'
    ;
OTHER_RESERVED
    : 'asymmetric' | 'authorization' | 'binary' | 'both' | 'collate' | 'collation' | 'column' | 'concurrently'
    | 'cross' | 'except' | 'grant' | 'inner' | 'intersect' | 'join' | 'lateral' | 'leading' | 'left' | 'natural'
    | 'outer' | 'overlaps' | 'placing' | 'right' | 'similar' | 'symmetric' | 'tablesample' | 'trailing' | 'union'
    | 'variadic' | 'window'
    ;

SEMICOLON : ';' ;
PARAMETER : '$' [0-9]+ ;
INTEGER : DIGITS | '0x' ('_'? [0-9a-f])+ | '0o' ('_'? [0-7])+ | '0b' ('_'? [01])+ ;
DECIMAL : (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT ;
NUMBER_WITH_JUNK : (INTEGER | DECIMAL) LETTER (LETTER | [0-9$])* ;
STRING : '\'' (~'\'' | '\'' NEXT_LINE? '\'')* '\'' | 'e\'' (~['\\] | '\'' NEXT_LINE? '\'' | '\\' .)* '\'' ;
DOLLAR_STRING : '$' (LETTER (LETTER | [0-9])*)? '$' { setType(STRING); skipPast(getText(), null); } ;
BIT_STRING : [bx] '\'' ~'\''* '\'' ;
NATIONAL_STRING : 'n\'' ~'\''* '\'' ;
UNICODE_ESCAPES : 'u&' ['"] ;
IDENTIFIER : LETTER (LETTER | [0-9$])* ;
QUOTED_IDENTIFIER : '"' (~'"' | '""')* '"' ;
UNTERMINATED : ('\'' (~'\'' | '\'\'')* | '"' (~'"' | '""')*) ;
OPERATOR : [~!@#&|?] [~!@#&|?*<>=]* | '<<' | '>>' | '<@' | '^@' | '|/' | '||/' | '->' '>'? ;
LINE_COMMENT : '--' ~[\r\n]* -> skip ;
BLOCK_COMMENT : '/*' { if (skipPast("*/", "/*")) skip(); } ;
SPACE : [ \t\r\n\f\u000B]+ -> skip ;
STRAY : . ;

fragment DIGITS : [0-9]+ ('_' [0-9]+)* ;
fragment EXPONENT : 'e' [+-]? DIGITS ;
// Two strings are one if a line ends between them.
fragment NEXT_LINE : [ \t\f]* ('--' ~[\r\n]*)? [\r\n] ([ \t\r\n\f\u000B] | '--' ~[\r\n]* [\r\n])* ;
fragment LETTER options { caseInsensitive = false; } : [a-zA-Z_\u0080-\u{10FFFF}] ;
