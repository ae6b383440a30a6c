package io.tuplock.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class DispatcherTest {
    private final ThreadsRuntime runtime = new ThreadsRuntime(1);

    @Test
    void everyReplyIsAnsweredByTheClientThread() {
        AtomicInteger answered = new AtomicInteger();
        try (Dispatcher dispatcher = new Dispatcher(runtime.newProc("client thread"), 8)) {
            for (int i = 0; i < 8; i++) {
                Proc backend = runtime.newProc("backend " + i);
                Dispatcher.Line line = dispatcher.connect(backend);
                runtime.start(backend, () -> {
                    for (int trip = 0; trip < 200; trip++) {
                        // A wake left over from a lock wait is no request.
                        backend.wake();
                        line.roundTrip();
                        answered.incrementAndGet();
                    }
                });
            }
            runtime.join();

            assertThat(answered).hasValue(1600);
            assertThat(dispatcher.busyNanos()).isPositive();
        }
    }

    @Test
    void aBackendOfAnAbandonedRunDoesNotWaitForItsClient() {
        Dispatcher dispatcher = new Dispatcher(runtime.newProc("client thread"), 1);
        Proc backend = runtime.newProc("backend");
        Dispatcher.Line line = dispatcher.connect(backend);
        AtomicInteger trips = new AtomicInteger();
        runtime.start(backend, () -> {
            while (trips.incrementAndGet() < 100) {
                line.roundTrip();
            }
        });

        dispatcher.close();
        runtime.join();

        assertThat(trips).hasValue(100);
    }
}
