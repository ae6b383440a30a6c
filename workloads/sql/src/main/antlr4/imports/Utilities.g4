// Utility statements and transaction control.
grammar Utilities;

utility
    : VACUUM (optionList | FULL? FREEZE? VERBOSE? ANALYZE?) qualifiedNames?                # vacuum
    | ANALYZE (optionList | VERBOSE)? qualifiedNames?                                      # analyze
    | LOCK TABLE? relation (',' relation)* (IN lockMode MODE)? NOWAIT?                     # lock
    | SET (SESSION | LOCAL)? (settingName (TO | '=') | TIME ZONE) (DEFAULT | word (',' word)*) # set
    | RESET (ALL | settingName | TRANSACTION ISOLATION LEVEL | TIME ZONE)                  # reset
    | SHOW (settingName | TRANSACTION ISOLATION LEVEL | TIME ZONE)                         # show
    | PREPARE name ('(' typeName (',' typeName)* ')')? AS query                            # prepare
    | EXECUTE name valuesRow?                                                              # execute
    | DEALLOCATE PREPARE? (ALL | name)                                                     # deallocate
    | DISCARD ALL                                                                          # discardAll
    | COPY (qualifiedName names? | '(' query ')') (FROM | TO) (STDIN | STDOUT | STRING)
      WITH? ('(' copyOption (',' copyOption)* ')' | oldCopyOption*) (WHERE expr)?          # copy
    | CHECKPOINT                                                                           # checkpoint
    ;
lockMode
    : ACCESS (SHARE | EXCLUSIVE) | ROW (SHARE | EXCLUSIVE) | SHARE ((UPDATE | ROW) EXCLUSIVE)? | EXCLUSIVE ;
settingName : name ('.' name)* ;
optionList : '(' option (',' option)* ')' ;
option : (name '.')? label ('='? word)? ;
copyOption : label (word | star='*' | names)? ;
oldCopyOption
    : FORCE (NOT? NULL | kind=name) ('*' | columns+=name (',' columns+=name)*)
    | (IDENTIFIER | unreserved | NULL | FREEZE | OTHER_RESERVED) (AS? STRING)?
    ;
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
