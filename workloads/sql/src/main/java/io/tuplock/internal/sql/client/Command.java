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
    ALTER_TABLE,
    DROP_TABLE,
    DROP_INDEX,
    DROP_EXTENSION,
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
