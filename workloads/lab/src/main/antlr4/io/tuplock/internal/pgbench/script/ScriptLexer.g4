// Cuts a script or a setup file into SQL and backslash commands. Of SQL it knows only what can hide a semicolon.
lexer grammar ScriptLexer;

@members {
    private String dollarTag = "";
}

tokens { QUOTED, COMMENT }

SEMICOLON    : ';' ;
JOIN         : '\\;' ;
COLON        : '\\:' ;
META         : '\\' (~[;:\n] ('\\\n' | ~'\n')*)? ;
VARIABLE     : ':' LETTER (LETTER | [0-9])* ;
SPACE        : [ \t\n\f\u000B]+ ;
LINE_COMMENT : '--' ~'\n'* -> type(COMMENT) ;
OPEN_COMMENT : '/*' -> pushMode(IN_COMMENT) ;
STRING       : ('\'' ~'\''* '\'' | '"' ~'"'* '"' | [eE] '\'' ('\\' . | '\'\'' | ~['\\])* '\'') -> type(QUOTED) ;
OPEN_DOLLAR  : DOLLAR_TAG { dollarTag = getText(); } -> pushMode(IN_DOLLARS) ;
OPEN_QUOTE   : ['"] ;
WORD         : LETTER (LETTER | [0-9$])* | [0-9]+ ;
OTHER        : '::' | . ;

fragment LETTER     : [a-zA-Z_\u0080-\u{10FFFF}] ;
fragment DOLLAR_TAG : '$' (LETTER (LETTER | [0-9])*)? '$' ;

mode IN_COMMENT;
NESTED_COMMENT : '/*' -> type(COMMENT), pushMode(IN_COMMENT) ;
CLOSE_COMMENT  : '*/' -> type(COMMENT), popMode ;
COMMENT_TEXT   : (~[*/]+ | .) -> type(COMMENT) ;

mode IN_DOLLARS;
CLOSE_DOLLAR : DOLLAR_TAG { getText().equals(dollarTag) }? -> type(QUOTED), popMode ;
DOLLAR_TEXT  : (~'$'+ | .) -> type(QUOTED) ;
