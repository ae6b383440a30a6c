package io.tuplock.internal.scenario;

/** An error that a session got. */
public record StepError(String session, String sqlState, String message) {
    /** Whether it is of the class, such as an unknown table, that another session's DDL may or may not explain. */
    public boolean isRejection() {
        return sqlState.startsWith("42");
    }

    /** A message may have values in it that depend on the schedule, but that of a rejection names what is misspelt. */
    public boolean isLike(StepError other) {
        return isRejection() ? equals(other) : session.equals(other.session) && sqlState.equals(other.sqlState);
    }

    @Override
    public String toString() {
        return session + " got " + sqlState + " (" + message + ")";
    }
}
