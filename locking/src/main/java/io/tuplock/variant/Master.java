package io.tuplock.variant;

/** PostgreSQL 18, unpatched. */
final class Master implements Variant {
    @Override
    public String name() {
        return "master";
    }

    @Override
    public String description() {
        return "PostgreSQL 18, unpatched";
    }
}
