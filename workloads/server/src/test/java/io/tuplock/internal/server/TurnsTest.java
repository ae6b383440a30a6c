package io.tuplock.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TurnsTest {
    private final Turns turns = new Turns(1);
    private final Turns.Turn first = turns.newTurn();

    @Test
    void aLongTurnIsTakenAwayOnceAndNotGivenBackTwice() throws InterruptedException {
        first.take();
        turns.endLongTurns();
        Thread second = waitingForATurn();

        turns.endLongTurns();
        second.join();
        first.giveUp();

        Thread third = waitingForATurn();
        turns.endLongTurns();
        turns.endLongTurns();
        third.join();
    }

    @Test
    void aBackendThatTakesManyShortTurnsKeepsEach() throws InterruptedException {
        first.take();
        turns.endLongTurns();
        first.giveUp();
        first.take();
        turns.endLongTurns();

        Thread second = waitingForATurn();
        first.close();
        second.join();
    }

    private Thread waitingForATurn() {
        Thread thread = new Thread(turns.newTurn()::take);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
            Thread.onSpinWait();
        }
        assertThat(thread.isAlive()).as("it had to wait").isTrue();
        return thread;
    }
}
