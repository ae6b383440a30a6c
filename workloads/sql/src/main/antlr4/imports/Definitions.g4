// Statements that change the catalog.
grammar Definitions;

definition
    : CREATE UNLOGGED? TABLE ifNotExists? table=qualifiedName
      ( '(' (tableElement (',' tableElement)*)? ')' (INHERITS '(' qualifiedNames ')')?
      | PARTITION OF parent=qualifiedName ('(' partitionElement (',' partitionElement)* ')')? bound )
      (PARTITION BY strategy=name '(' exprs ')')? (WITH optionList)?                       # createTable
    | CREATE UNLOGGED? TABLE ifNotExists? qualifiedName (WITH optionList)? AS query        # createTableAs
    | CREATE UNIQUE? INDEX (ifNotExists? index=name)? ON qualifiedName (USING method=name)?
      '(' indexElements ')' (INCLUDE names)? (WITH optionList)? where?                     # createIndex
    | CREATE EXTENSION ifNotExists? name                                                   # createExtension
    | DROP kind=(TABLE | INDEX | EXTENSION | SCHEMA | TYPE | SEQUENCE | VIEW) (IF EXISTS)? qualifiedNames
      (CASCADE | RESTRICT)?                                                                # drop
    | TRUNCATE TABLE? qualifiedNames ((RESTART | CONTINUE) IDENTITY)? (CASCADE | RESTRICT)? # truncate
    | ALTER TABLE (IF EXISTS)? relation alteration (',' alteration)*                       # alterTable
    ;
ifNotExists : IF NOT EXISTS ;
tableElement : tableConstraint | name typeName columnConstraint* ;
partitionElement : tableConstraint | name (WITH OPTIONS)? columnConstraint* ;
columnConstraint
    : (CONSTRAINT name)?
      ( NOT? NULL | DEFAULT operand | GENERATED (ALWAYS | BY DEFAULT) AS IDENTITY ('(' sequenceOption+ ')')?
      | GENERATED ALWAYS AS '(' expr ')' STORED | PRIMARY KEY | UNIQUE | CHECK '(' expr ')' | references )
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
    | ADD COLUMN? ifNotExists? name typeName columnConstraint*                             # addColumn
    | ALTER COLUMN? name (SET DEFAULT expr | DROP DEFAULT | (SET | DROP) NOT NULL)         # alterColumn
    | (ENABLE | DISABLE) TRIGGER name                                                      # enableTrigger
    | VALIDATE CONSTRAINT name                                                             # validateConstraint
    | ATTACH PARTITION qualifiedName bound                                                 # attachPartition
    | DETACH PARTITION qualifiedName                                                       # detachPartition
    | SET optionList                                                                       # setOptions
    ;
typeName
    : (name '.')? base=name (PRECISION | VARYING)? ('(' INTEGER (',' INTEGER)? ')')? timeZone? (array='[' ']')? ;
timeZone : (WITH | WITHOUT) TIME ZONE ;
