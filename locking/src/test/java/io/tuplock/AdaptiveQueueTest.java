package io.tuplock;

import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where work takes no time, a hold is brief unless the clock is moved. */
class AdaptiveQueueTest {
    @Test
    void theThirdInLineSleepsUntilTheFirstCommits() {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            Session holder = story.begin("holder");
            holder.execute(story.add, 1, 1);
            Step<Long> first = waits(story.begin("first"), story.add, 1, 1);
            waits(story.begin("second"), story.add, 1, 1);
            waits(story.begin("third"), story.add, 1, 1);
            assertThat(story.locks())
                    .filteredOn(lock -> lock.kind() == LockKind.VARIANT && !lock.granted())
                    .hasSize(1);

            holder.commit();
            assertThat(first.completes()).isOne();
            assertThat(story.locks())
                    .filteredOn(lock -> lock.kind() == LockKind.VARIANT && !lock.granted())
                    .hasSize(1);

            first.session().commit();
            story.runtime().runReady();
            assertThat(story.locks())
                    .filteredOn(lock -> lock.kind() == LockKind.VARIANT && !lock.granted())
                    .isEmpty();
        }
    }

    @Test
    void aRacerJoinsTheLineWhenItMustWaitForTheFourthTime() {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            Session racer = story.session("racer");
            racer.execute(story.add, 1, 1);
            racer.execute(story.add, 1, 1);
            Session rival = story.begin("rival");
            rival.execute(story.add, 1, 1);
            waits(racer, story.add, 1, 1);
            for (int wait = 2; wait <= 4; wait++) {
                assertThat(story.locks()).map(LockInfo::kind).doesNotContain(LockKind.VARIANT);
                rival.commit();
                rival.begin();
                rival.execute(story.add, 1, 1);
                story.runtime().runReady();
            }
            assertThat(story.locks()).map(LockInfo::kind).contains(LockKind.VARIANT);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, true", "2, false"})
    void aBackendThatHoldsRowsBrieflyRacesAndJoinsNoLine(int briefHolds, boolean joins) {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            Session writer = story.session("writer");
            for (int i = 0; i < briefHolds; i++) {
                writer.execute(story.add, 1, 1);
            }
            story.begin("holder").execute(story.add, 1, 1);
            waits(writer, story.add, 1, 1);
            assertThat(story.locks().stream().anyMatch(lock -> lock.kind() == LockKind.VARIANT))
                    .isEqualTo(joins);
        }
    }
}
