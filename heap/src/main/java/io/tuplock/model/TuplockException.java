package io.tuplock.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * An error as PostgreSQL would report it. When a statement throws one, its (sub)transaction has already ended, and the
 * error no longer changes, so any thread may read it. Tell errors apart by {@link #sqlState}: their words may change.
 */
public final class TuplockException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String sqlState;

    /** The optional fields, by their letters in PostgreSQL's ErrorResponse. The engine's ErrorFields fills them in. */
    private final Map<Character, String> fields = new HashMap<>();

    /** Makes an error with a five-character SQLSTATE, such as those of {@link SqlState}. */
    public TuplockException(String sqlState, String message) {
        super(message);
        this.sqlState = Objects.requireNonNull(sqlState, "sqlState");
    }

    /** The five-character code, such as {@link SqlState#DEADLOCK_DETECTED}. */
    public String sqlState() {
        return sqlState;
    }

    /** Whether running the transaction again may succeed: a serialization failure or a deadlock. */
    public boolean isRetryable() {
        return sqlState.equals(SqlState.SERIALIZATION_FAILURE) || sqlState.equals(SqlState.DEADLOCK_DETECTED);
    }

    /** More facts, such as the cycle of a deadlock. */
    public Optional<String> detail() {
        return Optional.ofNullable(fields.get('D'));
    }

    /** What might be done about it. */
    public Optional<String> hint() {
        return Optional.ofNullable(fields.get('H'));
    }

    /** What the backend was doing, such as {@code while updating tuple (0,1) in relation "t"}. */
    public Optional<String> context() {
        return Optional.ofNullable(fields.get('W'));
    }
}
