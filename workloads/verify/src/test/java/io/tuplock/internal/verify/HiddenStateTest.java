package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.RowChange;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.util.Map;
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
}
