// Statements that read or change rows.
grammar Queries;

query : (WITH commonTable (',' commonTable)*)? (select | insert | update | delete | merge) ;
explain : EXPLAIN (optionList | ANALYZE? VERBOSE?) query ;
commonTable : name names? AS (NOT? MATERIALIZED)? '(' query ')' ;

select : selectCore (setOperator selectCore)* (ORDER BY sortKey (',' sortKey)*)? (limit | offset | locking)* ;
setOperator : (UNION | INTERSECT | EXCEPT) (ALL | DISTINCT)? ;
selectCore
    : SELECT (ALL | DISTINCT (ON valuesRow)?)? targets? (FROM fromItems)? where?
      (GROUP BY groups=exprs)? (HAVING having=expr)?                                       # plainSelect
    | '(' query ')'                                                                        # nestedSelect
    | VALUES valuesRow (',' valuesRow)*                                                    # valuesSelect
    | TABLE relation                                                                       # tableSelect
    ;
targets : target (',' target)* ;
target : (name '.')? star='*' | expr (AS label | bareLabel)? ;
bareLabel
    : name | ALL | ANALYZE | AND | ANY | ASC | BOTH | CASE | CAST | CHECK | COLUMN | CONSTRAINT | CROSS | DEFAULT
    | DEFERRABLE | DESC | DISTINCT | DO | ELSE | END | FALSE | FOREIGN | FREEZE | FULL | ILIKE | IN | INITIALLY | INNER
    | IS | JOIN | LATERAL | LEADING | LEFT | LIKE | NATURAL | NOT | NULL | ONLY | OR | OTHER_RESERVED | OUTER | PRIMARY
    | REFERENCES | RIGHT | SELECT | SOME | SPECIAL_VALUE | TABLE | THEN | TRAILING | TRUE | UNIQUE | USING | VARIADIC
    | VERBOSE | WHEN
    ;
fromItems : fromItem (',' fromItem)* ;
fromItem : fromPrimary join* ;
fromPrimary
    : (relation | LATERAL? (call (WITH ORDINALITY)? | '(' query ')') | '(' fromItem ')') (AS? name names?)? ;
join : (CROSS | NATURAL joinType?) JOIN fromPrimary | joinType? JOIN fromItem (ON expr | USING names) ;
joinType : INNER | (LEFT | RIGHT | FULL) OUTER? ;
relation : ONLY? qualifiedName ;
where : WHERE expr ;
valuesRow : '(' exprs ')' ;
sortKey : expr (ASC | DESC)? (NULLS (FIRST | LAST))? ;
limit : LIMIT (ALL | expr) | FETCH (FIRST | NEXT) operand? (ROW | ROWS) ONLY ;
offset : OFFSET expr (ROW | ROWS)? ;
locking : FOR (NO KEY UPDATE | UPDATE | KEY SHARE | SHARE) (OF name (',' name)*)? (NOWAIT | SKIP_ LOCKED)? ;

insert
    : INSERT INTO qualifiedName (AS name)? names? (DEFAULT VALUES | (OVERRIDING SYSTEM VALUE)? query) onConflict? returning?
    ;
onConflict
    : ON CONFLICT ('(' indexElements ')' arbiterWhere=where? | ON CONSTRAINT name)?
      DO (NOTHING | UPDATE assignments updateWhere=where?)
    ;
update : UPDATE relation (AS? name)? assignments (FROM fromItems)? where? returning? ;
assignments : SET assignment (',' assignment)* ;
assignment : name '=' expr | names '=' ROW? valuesRow ;
delete : DELETE FROM relation (AS? name)? (USING fromItems)? where? returning? ;
merge : MERGE INTO relation (AS? name)? USING fromItem ON expr mergeClause+ returning? ;
mergeClause
    : WHEN (MATCHED | NOT MATCHED BY SOURCE) (AND expr)? THEN (UPDATE assignments | DELETE | DO NOTHING)
    | WHEN NOT MATCHED (BY TARGET)? (AND expr)? THEN (INSERT (names? VALUES valuesRow | DEFAULT VALUES) | DO NOTHING)
    ;
returning : RETURNING targets ;
