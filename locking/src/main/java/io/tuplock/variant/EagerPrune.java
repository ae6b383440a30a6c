package io.tuplock.variant;

/** Keeps HOT chains short, at the price of more exclusive page locks. */
final class EagerPrune implements Variant {
    @Override
    public String name() {
        return "eager-prune";
    }

    @Override
    public String description() {
        return "scans and lookups prune whenever they can, however much room the page has";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withPruning(Pruning.Visit::hasDeadVersions);
    }
}
