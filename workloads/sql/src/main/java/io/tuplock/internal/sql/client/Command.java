package io.tuplock.internal.sql.client;

/** The kinds of statement, by their command tags. */
public enum Command {
    SELECT,
    INSERT,
    UPDATE,
    DELETE,
    MERGE,
    COPY,
    BEGIN,
    START_TRANSACTION,
    COMMIT,
    ROLLBACK,
    SAVEPOINT,
    RELEASE,
    SET,
    SET_CONSTRAINTS,
    RESET,
    SHOW,
    DISCARD_ALL,
    LOCK_TABLE,
    PREPARE,
    DEALLOCATE,
    DEALLOCATE_ALL,
    CREATE_TABLE,
    CREATE_INDEX,
    CREATE_EXTENSION,
    CREATE_SCHEMA,
    CREATE_TYPE,
    CREATE_SEQUENCE,
    CREATE_VIEW,
    CREATE_FUNCTION,
    CREATE_PROCEDURE,
    CREATE_TRIGGER,
    ALTER_TABLE,
    ALTER_SEQUENCE,
    DROP_TABLE,
    DROP_INDEX,
    DROP_EXTENSION,
    DROP_SCHEMA,
    DROP_TYPE,
    DROP_SEQUENCE,
    DROP_VIEW,
    DROP_FUNCTION,
    DROP_PROCEDURE,
    DROP_TRIGGER,
    DO,
    CALL,
    TRUNCATE_TABLE,
    VACUUM,
    ANALYZE,
    CHECKPOINT,
    EXPLAIN;

    private final String words = name().replace('_', ' ');

    /** The text of CommandComplete, such as {@code INSERT 0 3}. */
    public String tag(long rows) {
        return switch (this) {
            case INSERT -> "INSERT 0 " + rows;
            case SELECT, UPDATE, DELETE, MERGE, COPY -> words + " " + rows;
            default -> words;
        };
    }
}
