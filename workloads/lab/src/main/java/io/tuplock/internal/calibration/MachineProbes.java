package io.tuplock.internal.calibration;

import static io.tuplock.internal.cost.MachineCost.CACHE_LINE_TRANSFER;
import static io.tuplock.internal.cost.MachineCost.CLIENT_ROUND_TRIP;
import static io.tuplock.internal.cost.MachineCost.CONTEXT_SWITCH;
import static io.tuplock.internal.cost.MachineCost.INTERRUPT_IDLE_CORE;
import static io.tuplock.internal.cost.MachineCost.LATCH_QUEUE;
import static io.tuplock.internal.cost.MachineCost.PAGE_LOCK;
import static io.tuplock.internal.cost.MachineCost.SERVER_ROUND_TRIP;
import static io.tuplock.internal.cost.MachineCost.SLEEP_CALL;
import static io.tuplock.internal.cost.MachineCost.WAKE_CALL;
import static io.tuplock.internal.cost.MachineCost.WAKE_IDLE_CORE;

import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** Times what the machine and its operating system charge for sharing: cache lines, sleeps, wakes and sockets. */
final class MachineProbes {
    private static final int MESSAGE_BYTES = 64;

    private final Stopwatch stopwatch;
    private final int cores = Runtime.getRuntime().availableProcessors();
    private final List<Cost> costs = new ArrayList<>();

    private MachineProbes(Duration each) {
        stopwatch = new Stopwatch(each);
    }

    /** What needs two idle cores is left out on a machine that has not got them. */
    static List<Cost> measure(Duration each) {
        MachineProbes probes = new MachineProbes(each);
        return measure(each, probes.cores > 1 && probes.coresAreFree());
    }

    static List<Cost> measure(Duration each, boolean hasIdleCores) {
        MachineProbes probes = new MachineProbes(each);
        probes.measureAll(hasIdleCores);
        return probes.costs;
    }

    static double cacheLineTransfer(Duration length) {
        return new Stopwatch(length).median(MachineProbes::cacheLine);
    }

    private void measureAll(boolean hasIdleCores) {
        double latch = latch();
        add(PAGE_LOCK, latch, "measured", "take and release a latch, uncontended");
        add(LATCH_QUEUE, 2 * latch, "estimated", "as two page_locks");
        double handOff = stopwatch.median(this::handOffOnBusyCores);
        for (MachineCost part : List.of(WAKE_CALL, SLEEP_CALL, CONTEXT_SWITCH)) {
            add(part, handOff / 3, "estimated", "a third of a hand-off between threads on busy cores");
        }
        for (MachineCost extra : List.of(MachineCost.WAKE_BY_SIGNAL, MachineCost.FIRST_SLEEP)) {
            add(extra, 0, "derived", "threads sleep in the same way for every kind of lock");
        }
        if (hasIdleCores) {
            add(
                    CACHE_LINE_TRANSFER,
                    stopwatch.median(MachineProbes::cacheLine),
                    "measured",
                    "between two threads that spin");
            double toIdle = stopwatch.median(nanos -> handOffs(1, nanos).wallNanos());
            double call = stopwatch.median(nanos -> handOffs(1, nanos).wakerNanos());
            add(
                    INTERRUPT_IDLE_CORE,
                    call - handOff / 3,
                    "derived",
                    "the waker's call, for an idle core, less wake_call");
            add(
                    WAKE_IDLE_CORE,
                    toIdle - call - handOff / 3,
                    "derived",
                    "a hand-off to an idle core less the call and the switch");
        }
        double oneSide = stopwatch.median(this::loopbackOnBusyCores) - 2 * handOff / 3;
        for (MachineCost side : List.of(SERVER_ROUND_TRIP, CLIENT_ROUND_TRIP)) {
            add(
                    side,
                    oneSide,
                    "derived",
                    "one side's CPU for a message each way over loopback TCP, less sleep_call and context_switch");
        }
    }

    private void add(MachineCost cost, double nanos, String source, String notes) {
        costs.add(new Cost(cost.label(), Math.max(0, nanos), source, notes));
    }

    private double latch() {
        ThreadsRuntime runtime = new ThreadsRuntime(0);
        Proc proc = runtime.newProc("calibration");
        Latch latch = runtime.newLatch(LatchKind.PAGE, 0);
        return stopwatch.least(() -> {
            latch.acquireExclusive(proc);
            latch.releaseExclusive(proc);
        });
    }

    /** Whether two threads that spin get most of two cores. */
    private boolean coresAreFree() {
        return 0.8
                < stopwatch.median(nanos -> {
                    long deadline = System.nanoTime() + nanos;
                    Runnable spin = () -> {
                        while (System.nanoTime() < deadline) {
                            Thread.onSpinWait();
                        }
                    };
                    return together(List.of(spin, spin)) / (2.0 * nanos);
                });
    }

    private static double cacheLine(long nanos) {
        AtomicLong ball = new AtomicLong();
        Runnable[] players = new Runnable[2];
        long deadline = System.nanoTime() + nanos;
        for (int i = 0; i < players.length; i++) {
            int side = i;
            players[i] = () -> {
                for (int spins = 1; spins % 4096 != 0 || System.nanoTime() < deadline; spins++) {
                    long seen = ball.get();
                    if (seen % 2 == side) {
                        ball.setRelease(seen + 1);
                    }
                }
            };
        }
        together(List.of(players));
        return (double) nanos / Math.max(1, ball.get());
    }

    /** What one hand-off took: on the clock, of that inside the waker's call, and in CPU on both sides. */
    private record HandOff(double wallNanos, double wakerNanos, double cpuNanos) {}

    /** More pairs than cores leave no core idle, and Java cannot pin a pair to one. */
    private double handOffOnBusyCores(long nanos) {
        return handOffs(2 * cores, nanos).cpuNanos();
    }

    private static HandOff handOffs(int pairs, long nanos) {
        LongAdder count = new LongAdder();
        LongAdder inWaker = new LongAdder();
        long deadline = System.nanoTime() + nanos;
        List<Runnable> players = new ArrayList<>();
        for (int pair = 0; pair < pairs; pair++) {
            List<Semaphore> turns = List.of(new Semaphore(1), new Semaphore(0));
            for (int side = 0; side < 2; side++) {
                Semaphore mine = turns.get(side);
                Semaphore other = turns.get(1 - side);
                players.add(() -> {
                    long before;
                    do {
                        mine.acquireUninterruptibly();
                        before = System.nanoTime();
                        other.release();
                        inWaker.add(System.nanoTime() - before);
                        count.increment();
                    } while (before < deadline);
                });
            }
        }
        double cpu = together(players);
        return new HandOff(nanos / count.doubleValue(), inWaker.sum() / count.doubleValue(), cpu / count.sum());
    }

    private double loopbackOnBusyCores(long nanos) {
        LongAdder messages = new LongAdder();
        List<Runnable> players = new ArrayList<>();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket listener = new ServerSocket(0, 1, loopback)) {
            for (int pair = 0; pair < 2 * cores; pair++) {
                Socket client = new Socket(loopback, listener.getLocalPort());
                Socket server = listener.accept();
                client.getOutputStream().write(new byte[MESSAGE_BYTES]);
                players.add(() -> echo(client, nanos, messages));
                players.add(() -> echo(server, Long.MAX_VALUE, messages));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return together(players) / messages.doubleValue();
    }

    /** Until the time is up or the other side has gone. */
    private static void echo(Socket socket, long nanos, LongAdder messages) {
        byte[] message = new byte[MESSAGE_BYTES];
        long start = System.nanoTime();
        try (socket) {
            socket.setTcpNoDelay(true);
            while (socket.getInputStream().readNBytes(message, 0, MESSAGE_BYTES) == MESSAGE_BYTES) {
                messages.increment();
                if (System.nanoTime() - start > nanos) {
                    return;
                }
                socket.getOutputStream().write(message);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs each on a thread, and returns the nanoseconds of CPU that they used. */
    private static long together(List<Runnable> players) {
        ThreadsRuntime threads = new ThreadsRuntime(0);
        LongAdder cpu = new LongAdder();
        for (Runnable player : players) {
            threads.start(threads.newProc("calibration"), () -> {
                long before = Stopwatch.cpuNanos();
                player.run();
                cpu.add(Stopwatch.cpuNanos() - before);
            });
        }
        threads.join();
        return cpu.sum();
    }
}
