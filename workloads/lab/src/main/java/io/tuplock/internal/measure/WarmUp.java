package io.tuplock.internal.measure;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Runs a benchmark's operations in bursts until the JIT compiler has little left to do, and lets it finish after each.
 * No fixed time would do: among busy threads it gets almost no CPU, and a store would still be running its slow, profiling code.
 */
public final class WarmUp {
    /** A system property: the most seconds that a warm-up may take. */
    public static final String LIMIT = "tuplock.warmup";

    private static final int USUAL_LIMIT_SECONDS = 30;
    private static final Duration BURST = Duration.ofMillis(25);
    /** So many bursts in a row must give the compiler no more than a small method to do. */
    private static final int QUIET_BURSTS = 20;

    private static final long SMALL_COMPILATION_MILLIS = 20;

    /** What one thread does again and again. */
    public interface Operation {
        void run() throws Exception;
    }

    // JMH makes its profilers itself, and gives a benchmark no way to them.
    private static volatile boolean cutOff;

    private WarmUp() {}

    /** Whether the last one ended at its limit, with the compiler still at work. */
    public static boolean wasCutOff() {
        return cutOff;
    }

    public static void run(List<? extends Operation> threads) throws Exception {
        long limit = System.nanoTime() + TimeUnit.SECONDS.toNanos(Integer.getInteger(LIMIT, USUAL_LIMIT_SECONDS));
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        ExecutorService pool = Executors.newFixedThreadPool(threads.size());
        try {
            int quiet = 0;
            while (quiet < QUIET_BURSTS && System.nanoTime() < limit) {
                long compiled = compiler.getTotalCompilationTime();
                burst(pool, threads);
                while (isCompiling() && System.nanoTime() < limit) {
                    TimeUnit.MILLISECONDS.sleep(BURST.toMillis());
                }
                quiet = compiler.getTotalCompilationTime() - compiled < SMALL_COMPILATION_MILLIS ? quiet + 1 : 0;
            }
            cutOff = quiet < QUIET_BURSTS;
        } finally {
            pool.shutdown();
        }
    }

    /** The compiler's time grows only when a compilation ends, so a long one would pass for silence. */
    private static boolean isCompiling() throws JMException {
        Object queue = ManagementFactory.getPlatformMBeanServer()
                .invoke(new ObjectName("com.sun.management:type=DiagnosticCommand"), "compilerQueue", null, null);
        return queue.toString().contains("::");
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
