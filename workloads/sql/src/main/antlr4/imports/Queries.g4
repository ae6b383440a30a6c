// Statements that read or change rows.
grammar Queries;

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
