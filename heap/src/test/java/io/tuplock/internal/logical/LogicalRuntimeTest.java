package io.tuplock.internal.logical;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LogicalRuntimeTest {
    @AutoClose
    private final LogicalRuntime runtime = LogicalRuntime.inOrder();

    private final Proc alice = runtime.newProc("alice");
    private final Proc bob = runtime.newProc("bob");
    private final Latch page = runtime.newLatch(LatchKind.PAGE, 2);

    @Test
    void latchesGoByKindAndThenById() {
        page.acquireShared(alice);

        assertThatThrownBy(() -> runtime.newLatch(LatchKind.INDEX, 3).acquireShared(alice))
                .hasMessage("alice takes the latch INDEX 3 after PAGE 2");
        assertThatThrownBy(() -> runtime.newLatch(LatchKind.PAGE, 1).acquireExclusive(alice))
                .hasMessage("alice takes the latch PAGE 1 after PAGE 2");
        runtime.newLatch(LatchKind.PAGE, 3).acquireExclusive(alice);
        assertThat(runtime.newLatch(LatchKind.PAGE, 0).tryAcquireExclusive(alice))
                .isTrue();
    }

    @Test
    void aLatchIsReleasedAsItWasTakenAndBeforeAnySleep() {
        page.acquireExclusive(alice);

        assertThatThrownBy(() -> page.acquireShared(bob)).hasMessageContaining("unreleased");
        assertThatThrownBy(() -> page.releaseShared(alice)).hasMessageContaining("does not hold it so");
        assertThatThrownBy(() -> alice.sleep(WaitEvent.PG_SLEEP, 1)).hasMessageContaining("sleeps while it holds");
    }

    @Test
    void aBackendThatWasNotStartedRunsTheOthersWhileItSleeps() {
        runtime.start(bob, () -> {
            bob.sleep(WaitEvent.PG_SLEEP, 7);
            alice.wake();
        });

        alice.park(WaitEvent.TUPLE, Proc.NO_DEADLINE);

        assertThat(runtime.nanoTime()).isEqualTo(7);
        assertThatThrownBy(() -> alice.park(WaitEvent.TUPLE, Proc.NO_DEADLINE))
                .hasMessageContaining("nothing will wake [alice from Lock:tuple]");
    }

    @Test
    void aRetryWithoutEndFails() {
        runtime.limitActions(10);
        runtime.start(alice, () -> {
            while (true) {
                alice.sleep(WaitEvent.PG_SLEEP, 1);
            }
        });

        assertThatThrownBy(runtime::join).hasMessageContaining("alice goes round in circles");
    }
}
