package io.tuplock.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An error as PostgreSQL would report it. When a statement throws one, its (sub)transaction has already ended. */
public class TuplockException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String sqlState;
    private @Nullable String detail;
    private @Nullable String hint;
    private @Nullable String context;

    /** Makes an error with a five-character SQLSTATE, such as those of {@link SqlState}. */
    public TuplockException(String sqlState, String message) {
        super(message);
        this.sqlState = sqlState;
    }

    public String sqlState() {
        return sqlState;
    }

    /** Whether running the transaction again may succeed: a serialization failure or a deadlock. */
    public boolean isRetryable() {
        return sqlState.equals(SqlState.SERIALIZATION_FAILURE) || sqlState.equals(SqlState.DEADLOCK_DETECTED);
    }

    public Optional<String> detail() {
        return Optional.ofNullable(detail);
    }

    public Optional<String> hint() {
        return Optional.ofNullable(hint);
    }

    /** What the backend was doing, such as {@code while updating tuple (0,1) in relation "t"}. */
    public Optional<String> context() {
        return Optional.ofNullable(context);
    }

    public TuplockException withDetail(String detail) {
        this.detail = detail;
        return this;
    }

    public TuplockException withHint(String hint) {
        this.hint = hint;
        return this;
    }

    public TuplockException withContext(String context) {
        this.context = context;
        return this;
    }
}
