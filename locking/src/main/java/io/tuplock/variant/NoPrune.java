package io.tuplock.variant;

/** Leaves dead versions to vacuum, to show what pruning in passing is worth. */
final class NoPrune implements Variant {
    @Override
    public String name() {
        return "no-prune";
    }

    @Override
    public String description() {
        return "scans and lookups never prune";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withPruning(page -> false);
    }
}
