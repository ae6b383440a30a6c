package io.tuplock.internal.wal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.stats.Tally;
import io.tuplock.model.Counter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WriteAheadLogTest {
    private final Notes notes = new Notes();

    @AutoClose
    private final LogicalRuntime runtime = notes.newRuntime();

    private final Proc leader = runtime.newProc("leader");
    private final Proc follower = runtime.newProc("follower");
    private final Tally leaders = new Tally();
    private final Tally followers = new Tally();

    @Test
    void aFlushThatTakesNoTimeCountsOnlyForWhoeverMovedItOn() {
        WriteAheadLog log = new WriteAheadLog(runtime);
        BackendLog first = new BackendLog(log, leader, leaders);
        BackendLog second = new BackendLog(log, follower, followers);
        long position = first.insert();
        assertThat(second.isFlushed(position)).isFalse();
        assertThat(second.keepsHintsWaiting(position)).isTrue();

        first.flush(position);
        second.flush(position);

        assertThat(List.of(leaders.get(Counter.WAL_FLUSHES), followers.get(Counter.WAL_FLUSHES)))
                .containsExactly(1L, 0L);
        assertThat(second.keepsHintsWaiting(position)).isFalse();
    }

    @Test
    void flushesAreAnnouncedOnceACommitHasBeenEarly() {
        WriteAheadLog log = new WriteAheadLog(runtime);
        BackendLog writer = new BackendLog(log, leader, leaders);
        BackendLog reader = new BackendLog(log, follower, followers);
        Runnable flushAndLook = () -> {
            long position = writer.insert();
            writer.flush(position);
            writer.flush(position);
            assertThat(reader.isFlushed(position)).isTrue();
            assertThat(reader.isFlushed(position)).isTrue();
        };
        assertThat(notes.of(flushAndLook).accesses).isEmpty();

        writer.beforeEarlyCommit();

        assertThat(notes.of(flushAndLook).accesses).containsExactly("writes WAL_FLUSHED", "reads WAL_FLUSHED");
    }

    @Test
    void aFollowerIsWokenByTheFlushThatItAwaitedAndNoLater() {
        runtime.setFlushLatency(Duration.ofMillis(1));
        WriteAheadLog log = new WriteAheadLog(runtime);
        BackendLog first = new BackendLog(log, leader, leaders);
        BackendLog second = new BackendLog(log, follower, followers);
        long position = first.insert();
        runtime.start(leader, () -> first.flush(position));
        runtime.start(follower, () -> second.flush(position));
        runtime.join();

        first.flush(first.insert());

        assertThat(runtime.isWoken(follower)).isFalse();
        assertThat(List.of(leaders.get(Counter.WAL_FLUSHES), followers.get(Counter.WAL_FLUSHES)))
                .containsExactly(2L, 0L);
    }

    @Test
    void aHeadingSaysWhatACommitWaitsFor() {
        assertThat(LogDevice.describe(Duration.ZERO)).contains("waits for nothing");
        assertThat(LogDevice.describe(Duration.ofMillis(2))).contains("a flush of 2");
    }
}
