package io.tuplock.variant;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

/** A known cost in a known place, to test that a benchmark or a model sees it. */
final class SlowPage implements Variant {
    @Override
    public String name() {
        return "slow-page";
    }

    @Override
    public String description() {
        return "a control, slow on purpose: us microseconds of work in each heap_update, under the page lock";
    }

    @Override
    public Policies policies(Parameters given) {
        int micros = given.integer("us", 20, 0, 1_000_000);
        return Policies.postgres().withEvents(new Events() {
            @Override
            public void updated(VariantRuntime runtime) {
                runtime.work(micros, MICROSECONDS);
            }
        });
    }
}
