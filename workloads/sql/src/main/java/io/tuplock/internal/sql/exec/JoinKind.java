package io.tuplock.internal.sql.exec;

/** Which rows a join gives. Its outer side is read once and drives it; the inner is searched for each outer row. */
public enum JoinKind {
    INNER(""),
    LEFT(" Left"),
    RIGHT(" Right"),
    FULL(" Full"),
    /** Each outer row with its first match. The match stays in place, since a recheck tests against that very row. */
    SEMI(" Semi"),
    RIGHT_SEMI(" Right Semi"),
    /** The outer rows that have no match. */
    ANTI(" Anti"),
    RIGHT_ANTI(" Right Anti");

    final String label;

    JoinKind(String label) {
        this.label = label;
    }

    /** The same join with its sides exchanged. */
    public JoinKind commuted() {
        return switch (this) {
            case INNER, FULL -> this;
            case LEFT -> RIGHT;
            case RIGHT -> LEFT;
            case SEMI -> RIGHT_SEMI;
            case RIGHT_SEMI -> SEMI;
            case ANTI -> RIGHT_ANTI;
            case RIGHT_ANTI -> ANTI;
        };
    }

    public boolean keepsUnmatchedOuter() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    public boolean keepsUnmatchedInner() {
        return this == RIGHT || this == FULL || this == RIGHT_ANTI;
    }

    boolean isAnti() {
        return this == ANTI || this == RIGHT_ANTI;
    }
}
