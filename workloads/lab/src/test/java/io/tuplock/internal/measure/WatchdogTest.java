package io.tuplock.internal.measure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    @Test
    void aDeadlockThatNobodyDetectsIsReportedWithWhoWaitsForWhom() {
        Engine engine = new Engine(new ThreadsRuntime(1), Variants.create("master"));
        List<Backend> both = List.of(holder(engine, "alice", 1), holder(engine, "bob", 2));
        for (Backend backend : both) {
            engine.runtime()
                    .start(backend.proc(), () -> backend.lockTable(3 - backend.pid(), LockMode.EXCLUSIVE, true));
        }

        assertThatThrownBy(() -> Watchdog.join(engine, Duration.ofMillis(50)))
                .isInstanceOf(CheckFailedException.class)
                .hasMessageContainingAll("stalled", "alice waits for", "behind bob");
    }

    private static Backend holder(Engine engine, String name, int table) {
        Backend backend = engine.connect(engine.runtime().newProc(name));
        backend.timeouts().deadlockNanos = Duration.ofDays(1).toNanos();
        backend.block().begin(Isolation.READ_COMMITTED);
        backend.startStatement();
        backend.lockTable(table, LockMode.EXCLUSIVE, true);
        return backend;
    }
}
