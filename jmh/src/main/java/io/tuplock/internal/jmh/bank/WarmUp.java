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
 * Runs the tellers in bursts until the JIT compiler has little left to do. Among fifty busy threads it gets almost no
 * CPU, so after JMH's own warm-up any store would still be running its slow, profiling code.
 */
final class WarmUp {
    private static final Duration BURST = Duration.ofMillis(50);
    private static final int BURSTS_PER_ROUND = 15;
    private static final int MIN_ROUNDS = 3;
    private static final int MAX_ROUNDS = 15;
    private static final long QUIET_COMPILER_MILLIS = 30;

    private WarmUp() {}

    static void run(List<Deposits.Teller> tellers) throws Exception {
        CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
        boolean crowded = tellers.size() >= Runtime.getRuntime().availableProcessors();
        ExecutorService pool = Executors.newFixedThreadPool(tellers.size());
        try {
            for (int round = 1; round <= MAX_ROUNDS; round++) {
                long compiled = compiler.getTotalCompilationTime();
                for (int i = 0; i < BURSTS_PER_ROUND; i++) {
                    burst(pool, tellers);
                    TimeUnit.NANOSECONDS.sleep(crowded ? BURST.toNanos() : 0);
                }
                if (round >= MIN_ROUNDS && compiler.getTotalCompilationTime() - compiled < QUIET_COMPILER_MILLIS) {
                    return;
                }
            }
        } finally {
            pool.shutdown();
        }
    }

    private static void burst(ExecutorService pool, List<Deposits.Teller> tellers) throws Exception {
        long end = System.nanoTime() + BURST.toNanos();
        List<Callable<Deposits.Teller>> bursts = tellers.stream()
                .<Callable<Deposits.Teller>>map(teller -> () -> {
                    while (System.nanoTime() < end) {
                        teller.transact();
                    }
                    return teller;
                })
                .toList();
        for (Future<Deposits.Teller> burst : pool.invokeAll(bursts)) {
            burst.get();
        }
    }
}
