package io.tuplock.internal.jmh.bank;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Runs a benchmark's operations in bursts until the JIT compiler has little left to do. No fixed time would do: among
 * busy threads it gets almost no CPU, and a store would still be running its slow, profiling code.
 */
public final class WarmUp {
    /** A system property: the most seconds that a warm-up may take. */
    public static final String LIMIT = "tuplock.warmup";

    private static final int USUAL_LIMIT_SECONDS = 30;
    private static final Duration BURST = Duration.ofMillis(25);
    /** Longer than nearly any compilation, whose time is counted only when it ends. */
    private static final Duration QUIET = Duration.ofMillis(750);

    private static final long QUIET_COMPILER_MILLIS = 30;

    /** What one thread does again and again. */
    public interface Operation {
        void run() throws Exception;
    }

    private WarmUp() {}

    public static void run(List<? extends Operation> threads) throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        long quietSince = System.nanoTime();
        long limit = quietSince + TimeUnit.SECONDS.toNanos(Integer.getInteger(LIMIT, USUAL_LIMIT_SECONDS));
        long compiled = compiler.getTotalCompilationTime();
        ExecutorService pool = Executors.newFixedThreadPool(threads.size());
        try {
            for (long now = quietSince; now < limit && now - quietSince < QUIET.toNanos(); now = System.nanoTime()) {
                burst(pool, threads);
                // The compiler's share of the cores, which a rival's fork may be warming up on too.
                TimeUnit.NANOSECONDS.sleep(BURST.toNanos());
                if (compiler.getTotalCompilationTime() - compiled >= QUIET_COMPILER_MILLIS) {
                    compiled = compiler.getTotalCompilationTime();
                    quietSince = System.nanoTime();
                }
            }
        } finally {
            pool.shutdown();
        }
    }

    private static void burst(ExecutorService pool, List<? extends Operation> threads) throws Exception {
        long end = System.nanoTime() + BURST.toNanos();
        List<Callable<Operation>> bursts = threads.stream()
                .<Callable<Operation>>map(operation -> () -> {
                    do {
                        operation.run();
                    } while (System.nanoTime() < end);
                    return operation;
                })
                .toList();
        for (Future<Operation> burst : pool.invokeAll(bursts)) {
            burst.get();
        }
    }
}
