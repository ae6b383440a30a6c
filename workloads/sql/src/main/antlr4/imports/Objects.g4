// Statements about what is not a table or an index. The body of a routine is a string, which ProgramParser reads.
grammar Objects;

objectDefinition
    : CREATE SCHEMA ifNotExists? name                                                      # createSchema
    | CREATE TYPE qualifiedName AS ENUM '(' (STRING (',' STRING)*)? ')'                    # createEnum
    | CREATE TYPE qualifiedName AS '(' name typeName (',' name typeName)* ')'              # createComposite
    | CREATE SEQUENCE ifNotExists? qualifiedName sequenceOption*                           # createSequence
    | ALTER SEQUENCE qualifiedName (RESTART (WITH? signed)? | owner)                       # alterSequence
    | CREATE (OR REPLACE)? VIEW qualifiedName names? AS query                              # createView
    | CREATE (OR REPLACE)? (FUNCTION | PROCEDURE) qualifiedName routineParameters
      (RETURNS (SETOF? typeName | TABLE outputs=routineParameters))? routineOption* (RETURN expr)? # createRoutine
    | DROP (FUNCTION | PROCEDURE) (IF EXISTS)? routineName (',' routineName)* (CASCADE | RESTRICT)? # dropRoutines
    | CREATE (OR REPLACE)? CONSTRAINT? TRIGGER name (BEFORE | AFTER) triggerEvent (OR triggerEvent)*
      ON table=qualifiedName deferral* (FOR EACH? (ROW | STATEMENT))? (WHEN '(' expr ')')?
      EXECUTE (FUNCTION | PROCEDURE) routine=qualifiedName '(' (word (',' word)*)? ')'     # createTrigger
    | DROP TRIGGER (IF EXISTS)? name ON qualifiedName (CASCADE | RESTRICT)?                # dropTrigger
    ;
sequenceOption
    : AS typeName | (INCREMENT BY? | START WITH? | MINVALUE | MAXVALUE | CACHE) signed
    | NO (MINVALUE | MAXVALUE | CYCLE) | CYCLE | owner
    ;
owner : OWNED BY (name '.')? name '.' name ;
signed : ('+' | '-')? INTEGER ;
routineName : qualifiedName routineParameters? ;
routineParameters : '(' (routineParameter (',' routineParameter)*)? ')' ;
routineParameter : (IN OUT? | OUT | INOUT)? (typeName | name typeName) ((DEFAULT | '=') expr)? ;
routineOption
    : AS STRING | LANGUAGE word | IMMUTABLE | STABLE | VOLATILE | STRICT | (CALLED | RETURNS NULL) ON NULL INPUT
    | SECURITY (DEFINER | INVOKER) | NOT? LEAKPROOF | PARALLEL name | (COST | ROWS) INTEGER
    | SET settingName (TO | '=') word (',' word)*
    ;
triggerEvent : INSERT | DELETE | TRUNCATE | UPDATE (OF name (',' name)*)? ;

anonymousBlock : DO (LANGUAGE word)? STRING (LANGUAGE word)? ;

procedureCall : CALL call ;

// The parts of a routine's body that are not whole statements.
singleExpression : expr EOF ;
singleType : typeName EOF ;
