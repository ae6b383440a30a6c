package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.InnerTransaction;
import io.tuplock.internal.backend.RowWitness;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the executor tells the judge of {@code verify}, which passes whatever it does not hear of. */
class WitnessTest {
    @AutoClose
    private final Story story = Story.keyed("master", 2);

    private final Session alice = story.begin("alice");
    private final Session rival = story.begin("rival");
    private final Backend backend = Internals.backend(alice);
    private final List<String> heard = new ArrayList<>();

    @BeforeEach
    void watch() {
        backend.watch((RowWitness) Proxy.newProxyInstance(
                RowWitness.class.getClassLoader(), new Class<?>[] {RowWitness.class}, (proxy, method, args) -> {
                    heard.add(
                            method.getName().equals("answered") && args[0] == null
                                    ? "answered nothing"
                                    : method.getName());
                    return null;
                }));
    }

    @Test
    void aChangeWithoutAConflict() {
        alice.execute(story.add, 1, 1);
        assertHeard("asked, assigning, formed, wrote, answered");

        alice.execute(story.delete, 2);
        assertHeard("asked, wrote, answered nothing");
    }

    @Test
    void anUpdateOfARowThatWasUpdated() {
        afterRivals(story.add, story.add);

        assertHeard("asked, assigning, formed, needs, needs, tested, assigning, formed, wrote, answered");
    }

    @Test
    void anUpdateOfARowThatNoLongerMatches() {
        afterRivals(story.add, story.add.where((row, args) -> row.getInt(BALANCE) == 0));

        assertHeard("asked, assigning, formed, needs, needs, dropped, tested, answered nothing");
    }

    @Test
    void anUpdateOfARowThatWasDeleted() {
        afterRivals(story.delete, story.add);

        assertHeard("asked, assigning, formed, needs, tookForDeleted, answered nothing");
    }

    @Test
    void aWaitThatFails() {
        rival.execute(story.add, 1, 1);
        alice.setLockTimeout(Duration.ofMillis(1));

        failsWith(SqlState.LOCK_NOT_AVAILABLE, () -> alice.execute(story.delete, 1));

        assertHeard("asked, waitFailed, failed");
    }

    @Test
    void aWaitForARivalsKey() {
        rival.execute(story.tellers.insert(), 3);

        waits(alice, story.tellers.insert(), 3);

        assertHeard("awaitsKey");
    }

    @Test
    void aLockForATriggerAndTheUpdateOrSkipOfALockedRow() {
        Plan.UNPARTITIONED.run(alice, table -> {
            HeapTuple locked = table.lockForTrigger(story.relation(), Tid.of(0, 1), RowLockMode.EXCLUSIVE);
            assertHeard("asked, answered");
            table.updateLocked(story.relation(), locked);
            assertHeard("asked, formed, wrote, answered nothing");
            table.skip(story.relation(), Tid.of(0, 2));
            assertHeard("asked, withdrew");
            return locked;
        });

        assertThat(backend.variantServices().callDepth()).isZero();
    }

    @Test
    void anErrorThatIsCaughtEndsOnlyTheRequestsBegunSince() {
        Statement failing = story.byTid(story.tellers.update((old, row, args) -> {
            InnerTransaction inner = new InnerTransaction(backend);
            backend.variantServices().beginCalls();
            inner.abort(new ArithmeticException());
        }));

        alice.execute(failing, 1);
        assertHeard("asked, assigning, withdrew, formed, wrote, answered");

        new InnerTransaction(backend).abort(new ArithmeticException());
        assertHeard("failed");
    }

    private void afterRivals(Statement first, Statement second) {
        rival.execute(first, 1, 1);
        Step<Long> step = waits(alice, second, 1, 1);
        rival.commit();
        step.completes();
    }

    private void assertHeard(String calls) {
        assertThat(String.join(", ", heard)).isEqualTo(calls);
        heard.clear();
    }
}
