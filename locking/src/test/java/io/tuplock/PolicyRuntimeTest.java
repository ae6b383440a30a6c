package io.tuplock;

import static io.tuplock.PoliciesTest.variant;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.model.Counter;
import io.tuplock.variant.Policies;
import org.junit.jupiter.api.Test;

/** What policies can see and keep, and when they are asked. */
class PolicyRuntimeTest {
    private static final Policies POSTGRES = Policies.postgres();

    @Test
    void aPruneIsDecidedAgainUnderTheCleanupLock() {
        int[] asked = {0};
        try (Story story = Story.keyed(variant(POSTGRES.withPruning(page -> ++asked[0] == 1)), 1)) {
            Session session = story.session("alice");
            session.execute(story.add, 1, 1);
            session.execute(story.select, 1);

            assertThat(asked[0]).isEqualTo(2);
            assertThat(session.counters().get(Counter.PRUNES)).isZero();
        }
    }
}
