package io.tuplock.internal.explore;

/** How a transition uses one shared object. */
public enum Access {
    READ,
    WRITE,
    /** A change whose order among its like makes no difference, as with adding to a count. */
    COMMUTE;

    boolean conflictsWith(Access other) {
        return this != other || this == WRITE;
    }
}
