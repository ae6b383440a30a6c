package io.tuplock.internal.serverstudy;

import io.tuplock.internal.measure.WarmUp;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.wire.WireClient;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.Counters;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.random.RandomGenerator;
import org.HdrHistogram.Histogram;

/** The connections of one arm, each with a thread. */
final class Clients implements AutoCloseable {
    /** What one client did in a run. Its latencies are those of calls. */
    private record Share(long units, long endedAt, Histogram nanos) {}

    private final String name;
    private final Server server;
    private final List<WireClient> connections = new ArrayList<>();
    private final List<Study.Driver> drivers = new ArrayList<>();
    private final Map<String, Double> figures;
    private final ExecutorService threads;

    Clients(Study.Way arm, int count, Server server) {
        this.name = arm.name();
        this.server = server;
        for (int i = 0; i < count; i++) {
            connections.add(WireClient.connect(server.address()));
            drivers.add(arm.connect().apply(connections.get(i)));
        }
        figures = drivers.get(0).figures();
        threads = Executors.newFixedThreadPool(count);
    }

    String output() {
        return drivers.get(0).output();
    }

    /** Has one client call until the JIT compiler has little left to do. */
    void warmUp() throws InterruptedException {
        RandomGenerator random = new SplittableRandom(0);
        try {
            WarmUp.run(List.of(() -> drivers.get(0).call(random)));
        } catch (InterruptedException e) {
            throw e;
        } catch (Exception e) {
            throw new CheckFailedException("a client of " + name + " failed: " + e, e);
        }
    }

    /** Lets every client call until the time is up. A call under way then is finished, and its time counts. */
    Run run(Duration length, long seed) throws InterruptedException {
        SplittableRandom seeds = new SplittableRandom(seed);
        List<Callable<Share>> work = new ArrayList<>();
        Counters before = server.counters();
        long began = System.nanoTime();
        for (Study.Driver driver : drivers) {
            RandomGenerator random = seeds.split();
            work.add(() -> drive(driver, random, began + length.toNanos()));
        }
        long units = 0;
        long nanos = 0;
        Histogram latencies = Histograms.empty();
        for (Future<Share> pending : threads.invokeAll(work)) {
            Share share = shareOf(pending);
            units += share.units;
            nanos = Math.max(nanos, share.endedAt - began);
            latencies.add(share.nanos);
        }
        double seconds = nanos / 1e9;
        Map<String, Long> counters = server.counters().minus(before).asMap();
        return new Run(
                seed,
                units,
                0,
                0,
                seconds,
                units / seconds,
                Latency.ofNanos(latencies),
                Histograms.encode(latencies),
                counters,
                Map.of(),
                Map.of(),
                figures,
                List.of());
    }

    private static Share drive(Study.Driver driver, RandomGenerator random, long deadline) {
        Histogram latencies = Histograms.empty();
        long units = 0;
        long now = System.nanoTime();
        do {
            long before = now;
            units += driver.call(random);
            now = System.nanoTime();
            latencies.recordValue(now - before);
        } while (now - deadline < 0);
        return new Share(units, now, latencies);
    }

    private Share shareOf(Future<Share> pending) throws InterruptedException {
        try {
            return pending.get();
        } catch (ExecutionException e) {
            throw new CheckFailedException("a client of " + name + " failed: " + e.getCause(), e);
        }
    }

    @Override
    public void close() {
        connections.forEach(WireClient::close);
        threads.shutdown();
    }
}
