package io.tuplock.variant;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

/** A known cost in a known place, to test that a benchmark or a model sees it. */
final class SlowRecheck implements Variant {
    private int micros;

    @Override
    public String name() {
        return "slow-recheck";
    }

    @Override
    public String description() {
        return "a control, slow on purpose: us microseconds of work in each conflict, with the row locked";
    }

    @Override
    public Policies policies(Parameters given) {
        micros = given.integer("us", 50, 0, 1_000_000);
        return Policies.postgres();
    }

    @Override
    public boolean recheck(RowChange row) {
        row.runtime().work(micros, MICROSECONDS);
        return row.recheck();
    }
}
