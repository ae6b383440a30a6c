// The expressions of \set, \if and \elif. Earlier alternatives bind tighter.
grammar Expression;

options { caseInsensitive = true; }

whole : expr EOF ;

expr
    : '(' expr ')'                                                    # parenthesized
    | CASE (WHEN when+=expr THEN then+=expr)+ (ELSE other=expr)? END  # choice
    | NAME '(' (expr (',' expr)*)? ')'                                # call
    | constant=(INTEGER | DOUBLE | TRUE | FALSE | NULL)               # literal
    | VARIABLE                                                        # variable
    | op=('+' | '-') expr                                             # prefix
    | expr op=('*' | '/' | '%') expr                                  # infix
    | expr op=('+' | '-') expr                                        # infix
    | op='~' expr                                                     # prefix
    | expr op=('|' | '#' | '&' | '<<' | '>>') expr                    # infix
    | expr op=('=' | '<>' | '!=' | '<' | '<=' | '>' | '>=') expr      # comparison
    | expr (IS NOT? (NULL | TRUE | FALSE) | ISNULL | NOTNULL)         # test
    | op=NOT expr                                                     # prefix
    | expr op=AND expr                                                # logical
    | expr op=OR expr                                                 # logical
    ;

AND     : 'and' ;
CASE    : 'case' ;
ELSE    : 'else' ;
END     : 'end' ;
FALSE   : 'false' ;
IS      : 'is' ;
ISNULL  : 'isnull' ;
NOT     : 'not' ;
NOTNULL : 'notnull' ;
NULL    : 'null' ;
OR      : 'or' ;
THEN    : 'then' ;
TRUE    : 'true' ;
WHEN    : 'when' ;

INTEGER  : DIGIT+ ;
DOUBLE   : (DIGIT+ ('.' DIGIT*)? | '.' DIGIT+) ('e' [+-]? DIGIT+)? ;
VARIABLE : ':' (LETTER | DIGIT)+ ;
NAME     : LETTER (LETTER | DIGIT)* ;
SPACE    : ([ \t\f\u000B] | '\\\n') -> skip ;
STRAY    : . ;

fragment DIGIT  : [0-9] ;
fragment LETTER options { caseInsensitive = false; } : [a-zA-Z_\u0080-\u{10FFFF}] ;
