package io.tuplock.internal.validation;

/** One row of the table. */
record Point(ValidationLoad scenario, int clients) {
    /** The published runs had 5 pgbench threads. */
    private static final int MAX_JOBS = 5;

    int jobs() {
        return Math.min(clients, MAX_JOBS);
    }
}
