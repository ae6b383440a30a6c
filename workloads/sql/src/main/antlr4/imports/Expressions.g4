// Expressions, loosest binding first.
grammar Expressions;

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
    : primary indirection*                                                                 # primaryOperand
    | operand '::' typeName                                                                # castOperand
    | op=('+' | '-') operand                                                               # prefixOperand
    | operand AT TIME ZONE operand                                                         # atTimeZone
    | operand op='^' operand                                                               # infixOperand
    | operand op=('*' | '/' | '%') operand                                                 # infixOperand
    | operand op=('+' | '-') operand                                                       # infixOperand
    | operand op=OPERATOR operand                                                          # infixOperand
    | op=OPERATOR operand                                                                  # prefixOperand
    ;
indirection : '[' (index=expr | lower=expr? ':' upper=expr?) ']' | '.' label ;
primary
    : (INTEGER | DECIMAL | STRING | NULL | TRUE | FALSE | DEFAULT | PARAMETER)             # constant
    | SPECIAL_VALUE ('(' ')')?                                                             # specialValue
    | CASE subject=expr? (WHEN when+=expr THEN then+=expr)+ (ELSE otherwise=expr)? END     # case
    | CAST '(' expr AS typeName ')'                                                        # cast
    | EXISTS '(' query ')'                                                                 # exists
    | ARRAY ('[' exprs? ']' | '(' query ')')                                               # array
    | ROW '(' exprs? ')'                                                                   # row
    | EXTRACT '(' (label | STRING) FROM expr ')'                                           # extract
    | POSITION '(' operand IN operand ')'                                                  # position
    | SUBSTRING '(' expr FROM expr (FOR expr)? ')'                                         # substring
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? (characters=expr? FROM)? text=expr ')'    # trim
    | INTERVAL STRING INTERVAL_FIELD                                                       # intervalOf
    | '(' (query | exprs) ')'                                                              # parenthesized
    | call (FILTER '(' where ')')?                                                         # functionCall
    | name timeZone? STRING                                                                # typedConstant
    | name ('.' label)* ('.' star='*')?                                                    # column
    ;
call
    : (qualifiedName | keyword=(LEFT | RIGHT))
      '(' (star='*' | (ALL | DISTINCT)? argument (',' argument)* (ORDER BY sortKey (',' sortKey)*)?)? ')'
    ;
argument : (name ('=>' | ':='))? expr ;
