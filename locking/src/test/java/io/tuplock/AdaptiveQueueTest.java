package io.tuplock;

import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.model.RowLockMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where work takes no time, a hold is brief unless the clock is moved. */
class AdaptiveQueueTest {
    private static final Duration LONG = Duration.ofMillis(1);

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

    @ParameterizedTest
    @CsvSource({"0, 1 6 19", "6, 1 6 7 18"})
    void aSpinInVainIsFollowedByARestThatDoublesAndAWinShortensIt(int lineThatWins, String linesWithSpins) {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            Session holder = story.session("holder");
            Session waiter = story.session("waiter");
            List<String> spun = new ArrayList<>();
            for (int line = 1; line <= 20; line++) {
                holder.begin();
                holder.execute(story.add, 1, 1);
                waiter.begin();
                Step<Long> update = waits(waiter, story.add, 1, 1);
                story.runtime().pass(line == lineThatWins ? Duration.ZERO : LONG);
                holder.commit();
                update.completes();
                story.runtime().stall(LONG);
                waiter.commit();
                if (count(waiter, "spins_won") + count(waiter, "spins_lost") > spun.size()) {
                    spun.add(Integer.toString(line));
                }
            }

            assertThat(String.join(" ", spun)).isEqualTo(linesWithSpins);
            assertThat(count(waiter, "spins_won")).isEqualTo(lineThatWins == 0 ? 0 : 1);
            assertThat(count(waiter, "lines_joined")).isEqualTo(20);
            assertThat(Story.notes(waiter).charges)
                    .containsEntry("variant.line_lookup", 60)
                    .containsEntry("variant.read_clock", 40);
        }
    }

    @ParameterizedTest
    @CsvSource({"20 20, 0", "21 21, 1", "0 0 0 0 21, 0", "0 0 0 0 21 21, 1"})
    void aHoldIsBriefUpToItsLimitAndOneLongHoldChangesNothing(String holdsInMicros, int linesJoined) {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            Session writer = story.session("writer");
            for (String micros : holdsInMicros.split(" ", -1)) {
                writer.begin();
                writer.execute(story.add, 1, 1);
                story.runtime().stall(Duration.ofNanos(1000 * Long.parseLong(micros)));
                writer.execute(story.add, 1, 1);
                writer.commit();
            }
            story.begin("holder").execute(story.add, 1, 1);

            waits(writer, story.add, 1, 1);

            assertThat(count(writer, "lines_joined")).isEqualTo(linesJoined);
        }
    }

    @Test
    void aRowLockerQueuesAsInPostgresAndDoesNotSpin() {
        try (Story story = Story.keyed("adaptive-queue", 1)) {
            story.begin("holder").execute(story.add, 1, 1);
            Session locker = story.session("locker");

            waits(locker, story.lock(RowLockMode.SHARE), 1);
            story.runtime().pass(LONG);

            assertThat(story.locks())
                    .map(LockInfo::kind)
                    .contains(LockKind.TUPLE)
                    .doesNotContain(LockKind.VARIANT);
            assertThat(count(locker, "spins_lost")).isZero();
        }
    }

    private static long count(Session session, String counter) {
        return session.counters().asMap().getOrDefault("variant." + counter, 0L);
    }
}
