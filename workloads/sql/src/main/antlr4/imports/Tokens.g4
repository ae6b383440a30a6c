// Names, constants, operators and the space between them.
grammar Tokens;

qualifiedNames : qualifiedName (',' qualifiedName)* ;
qualifiedName : (schema=name '.')? object=name ;
names : '(' name (',' name)* ')' ;
name : IDENTIFIER | QUOTED_IDENTIFIER | unreserved ;
label : name | reserved ;

SEMICOLON : ';' ;
OPEN_PARENTHESIS : '(' ;
CLOSE_PARENTHESIS : ')' ;
PARAMETER : '$' [0-9]+ ;
INTEGER : DIGITS | '0x' ('_'? [0-9a-f])+ | '0o' ('_'? [0-7])+ | '0b' ('_'? [01])+ ;
// As in FOR i IN 1..10, where the first dot is no decimal point.
INTEGER_BEFORE_DOTS : DIGITS '..' { _input.seek(_input.index() - 2); setType(INTEGER); } ;
DOTS : '..' ;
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
