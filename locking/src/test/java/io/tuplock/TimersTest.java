package io.tuplock;

import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.inStatement;
import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.SHARE;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.model.Row;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When deadlock_timeout, lock_timeout and statement_timeout fire, on the story's own clock. */
class TimersTest {
    @AutoClose
    private final Story story = Story.keyed("master", 3);

    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");
    private final Duration start = story.now();

    @Test
    void theVictimIsTheFirstToCheckAfterTheCycleHasClosed() {
        List<Step<Long>> steps = deadlockAfter(ofSeconds(1));

        assertThat(steps.get(0).failsWith("40P01").hint()).hasValue("See server log for query details.");
        assertThat(elapsed()).hasSeconds(2);
        assertThat(steps.get(1).completes()).isOne();
    }

    @Test
    void aSleeperChecksOnlyOnce() {
        List<Step<Long>> steps = deadlockAfter(ofSeconds(3));

        steps.get(1).failsWith("40P01");
        assertThat(elapsed()).hasSeconds(5);
        assertThat(steps.get(0).completes()).isOne();
    }

    @ParameterizedTest
    @CsvSource({"1, 2, 3, 40P01", "2, 1, 3, 55P03", "2, 3, 1, 57014", "3, 1, 2, 55P03", "1, 1, 2, 40P01"})
    void ofTimersThatAreAllOverdueTheEarliestDecides(int deadlock, int lock, int statement, String sqlState) {
        alice.execute(story.add, 1, 1);
        bob.execute(story.add, 2, 1);
        waits(alice, story.add, 2, 1);
        bob.setDeadlockTimeout(ofSeconds(deadlock));
        bob.setLockTimeout(ofSeconds(lock));
        bob.setStatementTimeout(ofSeconds(statement));
        Step<Long> update = waits(bob, story.add, 1, 1);
        story.runtime().stall(ofSeconds(10));

        update.failsWith(sqlState);
    }

    @Test
    void theLockTimeoutBeginsAgainWithEachSleep() {
        Session carol = story.begin("carol");
        alice.execute(story.lock(SHARE), 1);
        carol.execute(story.lock(SHARE), 1);
        bob.setLockTimeout(ofSeconds(3));
        Step<Long> delete = waits(bob, story.delete, 1);
        story.runtime().stall(ofSeconds(2));
        alice.commit();

        assertThat(delete.failsWith("55P03").context()).hasValue("while deleting tuple (0,1) in relation \"tellers\"");
        assertThat(elapsed()).hasSeconds(5);
        assertThat(story.locks())
                .map(LockInfo::pid)
                .containsOnly(Internals.backend(carol).pid());
    }

    @Test
    void theStatementTimeoutCountsForEachStatementAndAlsoWhileItRuns() {
        alice.setStatementTimeout(ofSeconds(3));
        Consumer<Row> slowly = row -> story.runtime().stall(ofSeconds(2));
        alice.query(story.select, slowly, 1);
        alice.query(story.select, slowly, 2);

        failsWith("57014", () -> alice.query(story.tellers.select(), slowly));
        assertThat(elapsed()).as("it stops before the third row").hasSeconds(8);
    }

    @Test
    void aSleepLastsItsTimeUnlessTheStatementTimesOutOrIsCancelled() {
        sleep(alice, ofSeconds(2).toNanos());
        assertThat(elapsed()).hasSeconds(2);
        alice.setStatementTimeout(ofSeconds(1));
        failsWith("57014", () -> sleep(alice, Long.MAX_VALUE));
        assertThat(elapsed()).hasSeconds(3);

        Step<Boolean> sleeping = Story.start(bob, () -> sleep(bob, Long.MAX_VALUE));
        story.runtime().runReady();
        bob.cancel();
        assertThat(sleeping.failsWith("57014")).hasMessageEndingWith("user request");
    }

    /** Alice waits for Bob, and after a while Bob for Alice. Each checks after two seconds. */
    private List<Step<Long>> deadlockAfter(Duration time) {
        alice.setDeadlockTimeout(ofSeconds(2));
        bob.setDeadlockTimeout(ofSeconds(2));
        alice.execute(story.add, 1, 1);
        bob.execute(story.add, 2, 1);
        Step<Long> first = waits(alice, story.add, 2, 1);
        Story.proc(bob).sleep(WaitEvent.CLIENT_READ, time.toNanos());
        return List.of(first, waits(bob, story.add, 1, 1));
    }

    private static boolean sleep(Session session, long nanos) {
        return inStatement(session, backend -> {
            backend.sleep(nanos);
            return true;
        });
    }

    private Duration elapsed() {
        return story.now().minus(start);
    }
}
