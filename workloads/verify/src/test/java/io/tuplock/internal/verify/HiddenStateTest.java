package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.variant.Commit;
import io.tuplock.variant.Events;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HiddenStateTest {
    private static final class Counting implements Variant {
        private int step;
        private int count;

        @Override
        public String name() {
            return "counting";
        }

        @Override
        public Policies policies(Parameters given) {
            step = given.integer("step", 1);
            return Policies.postgres();
        }

        @Override
        public void afterRow(RowChange row) {
            count += step;
            row.runtime().count("total", count);
        }
    }

    @Test
    void aParameterIsNoStateAndHidesNone() {
        Variant variant =
                Variants.withParameters(Counting::new, Map.of("step", "2")).get();

        assertThat(HiddenState.fieldsOf(variant)).containsExactly("count");
    }

    @Test
    void noBuiltInVariantHasAny() {
        assertThat(Variants.builtIn())
                .allMatch(name -> HiddenState.fieldsOf(Variants.create(name)).isEmpty());
    }

    @Test
    void aFieldThatPoliciesSetsIsStateIfAHookSetsItToo() {
        assertThat(HiddenState.fieldsOf(new Budget())).containsExactly("left");
    }

    @Test
    void whatPoliciesCaptureIsFoundAndWhatCannotChangeIsNot() {
        assertThat(HiddenState.fieldsOf(new Capturing()))
                .containsExactlyInAnyOrder("a captured AtomicInteger", "updates", "last", "everywhere");
    }

    private static final class Budget implements Variant {
        private int left;

        @Override
        public String name() {
            return "budget";
        }

        @Override
        public Policies policies(Parameters given) {
            left = given.integer("prunes", 5);
            return Policies.postgres().withPruning(page -> left-- > 0);
        }
    }

    private static final class Capturing implements Variant {
        private static final List<String> TYPES = List.of("tuple");

        private static final class Elsewhere {
            static int everywhere;

            static Commit commit() {
                return steps -> everywhere++;
            }
        }

        @Override
        public String name() {
            return "capturing";
        }

        @Override
        public Policies policies(Parameters given) {
            AtomicInteger waits = new AtomicInteger();
            long[] last = {0};
            Duration patience = Duration.ofMillis(given.integer("ms", 1));
            return Policies.postgres()
                    .withWaiting(wait -> {
                        if (TYPES.contains(wait.lockType()) && waits.incrementAndGet() > 1) {
                            wait.spin(patience.toNanos(), TimeUnit.NANOSECONDS);
                        }
                    })
                    .withCommit(Elsewhere.commit())
                    .withEvents(new Events() {
                        private int updates;

                        @Override
                        public void updated(VariantRuntime runtime) {
                            last[0] = ++updates;
                        }
                    });
        }
    }
}
