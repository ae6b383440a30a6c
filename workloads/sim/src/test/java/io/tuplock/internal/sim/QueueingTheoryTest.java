package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.WaitEvent.BUFFER_CONTENT;
import static io.tuplock.internal.runtime.WaitEvent.CLIENT_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Clients that think and then need a server, both for exponential times, are the finite-source queue M/M/c//N. Its
 * throughput and mean wait are known exactly, whether the servers are cores or one latch.
 */
class QueueingTheoryTest {
    private static final int CLIENTS = 8;
    private static final int SERVICE_NANOS = 1000;
    private static final long RUN_NANOS = 20_000_000;

    private final List<SimProc> clients = new ArrayList<>();
    private long served;

    private record Theory(double perNano, double waitNanos) {
        static Theory of(int servers, double thinkNanos) {
            double weight = 1;
            double total = 0;
            double busy = 0;
            double waiting = 0;
            for (int present = 0; present <= CLIENTS; present++) {
                total += weight;
                busy += weight * Math.min(present, servers);
                waiting += weight * Math.max(0, present - servers);
                weight *= (CLIENTS - present) * SERVICE_NANOS / thinkNanos / Math.min(present + 1, servers);
            }
            double perNano = busy / total / SERVICE_NANOS;
            return new Theory(perNano, waiting / total / perNano);
        }
    }

    @Test
    void aLatchIsOneServer() {
        Story story = new Story(CLIENTS);
        Latch latch = story.runtime.newLatch(LatchKind.PAGE, 0);

        TimeSplit time = run(story, 6000, proc -> {
            latch.acquireExclusive(proc);
            Story.work(proc, exponential(proc, SERVICE_NANOS));
            latch.releaseExclusive(proc);
        });

        assertAgrees(Theory.of(1, 6000), time.waitNanos(BUFFER_CONTENT));
    }

    @ParameterizedTest
    @CsvSource({"1, 6000", "3, 1000"})
    void coresAreServers(int cores, int thinkNanos) {
        TimeSplit time = run(new Story(cores), thinkNanos, proc -> Story.work(proc, exponential(proc, SERVICE_NANOS)));

        assertAgrees(Theory.of(cores, thinkNanos), time.runQueueNanos());
    }

    @Test
    void busyClientThreadsBoundTheThroughput() {
        Story story = new Story(CLIENTS + 1, "client_round_trip=" + SERVICE_NANOS);

        run(story, 0, SimProc::roundTrip);

        assertThat((double) served).isCloseTo((double) RUN_NANOS / SERVICE_NANOS, withinPercentage(0.2));
        assertThat(story.runtime.clientThreadLoad()).isCloseTo(1, withinPercentage(0.2));
    }

    private TimeSplit run(Story story, int thinkNanos, Consumer<SimProc> service) {
        for (int i = 0; i < CLIENTS; i++) {
            clients.add(story.backend("client " + i, proc -> {
                while (proc.nanoTime() < RUN_NANOS) {
                    proc.sleep(CLIENT_READ, exponential(proc, thinkNanos));
                    service.accept(proc);
                    served++;
                }
            }));
        }
        story.runtime.join();
        return clients.stream().map(SimProc::timeSplit).reduce(TimeSplit.ZERO, TimeSplit::plus);
    }

    private void assertAgrees(Theory theory, long waitedNanos) {
        assertThat((double) served / RUN_NANOS).isCloseTo(theory.perNano(), withinPercentage(2));
        assertThat((double) waitedNanos / served).isCloseTo(theory.waitNanos(), withinPercentage(5));
    }

    private static int exponential(SimProc proc, int mean) {
        return (int) Math.round(-mean * StrictMath.log(1 - proc.random().nextDouble()));
    }
}
