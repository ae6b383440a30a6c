package io.tuplock.internal.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.wal.WriteAheadLog;
import io.tuplock.model.Counter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimLogDeviceTest {
    private static final int COMMITS = 100;

    private final Tally tally = new Tally();

    @Test
    void aFlushKeepsItsCoreForAPartOfTheLatency() {
        Story story = new Story(1, "wal_flush=200000", "wal_write=50000");
        TimeSplit time = commit(story, 1).timeSplit();

        assertThat(time.workNanos()).isCloseTo(COMMITS * 50_000L, withinPercentage(2));
        assertThat(time.waitNanos(WaitEvent.WAL_SYNC)).isEqualTo(COMMITS * 150_000L);
    }

    /** Each commit but a lone one waits for the rest of the flush under way, and then for its own. */
    @ParameterizedTest
    @CsvSource({"1, 100", "2, 200", "32, 200"})
    void commitsShareTheirFlushes(int backends, long flushes) {
        Story story = new Story(32, "wal_flush=200000");
        commit(story, backends);

        assertThat(tally.get(Counter.WAL_FLUSHES)).isCloseTo(flushes, withinPercentage(2));
        assertThat(story.runtime.nanoTime()).isCloseTo(flushes * 200_000, withinPercentage(2));
    }

    @Test
    void aProfileFromBeforeTheLogGetsTheDefaultLatency() {
        assertThat(CostProfile.parse("old", "step,ns\nformat_version,1\npin,70").flushLatency())
                .isEqualTo(LogDevice.DEFAULT_LATENCY);
    }

    private SimProc commit(Story story, int backends) {
        WriteAheadLog shared = new WriteAheadLog(story.runtime);
        SimProc last = null;
        for (int n = 0; n < backends; n++) {
            last = story.backend("client " + n, proc -> {
                BackendLog log = new BackendLog(shared, proc, tally);
                for (int i = 0; i < COMMITS; i++) {
                    proc.sleep(WaitEvent.CLIENT_READ, backends == 1 ? 0 : 1000);
                    log.flush(log.insert());
                }
            });
        }
        story.runtime.join();
        return last;
    }
}
