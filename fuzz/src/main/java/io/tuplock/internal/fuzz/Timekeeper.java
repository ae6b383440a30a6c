package io.tuplock.internal.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Ends the run when it has had its CPU time, or when an input hangs. A busy or suspended machine changes neither. */
final class Timekeeper {
    private static final int PATIENCE_SECONDS = 60;

    private final AtomicLong executions = new AtomicLong();
    private final Duration length;
    private final Path stopFile;
    private final Duration startedAt = cpuTime();

    /** libFuzzer stops between two inputs once {@code stopFile} holds something. */
    Timekeeper(Duration length, Path stopFile) {
        this.length = length;
        this.stopFile = stopFile;
    }

    void start() throws IOException {
        Files.deleteIfExists(stopFile);
        Thread thread = new Thread(this::watch, "timekeeper");
        thread.setDaemon(true);
        thread.start();
    }

    void countExecution() {
        executions.incrementAndGet();
    }

    String summary() {
        return executions + " executions in " + used().toSeconds() + " s of CPU time";
    }

    /** On an exit, libFuzzer saves the input that was running. */
    private void watch() {
        try {
            for (int quiet = 0; quiet < PATIENCE_SECONDS; ) {
                long before = executions.get();
                Thread.sleep(1000);
                quiet = executions.get() == before ? quiet + 1 : 0;
                if (used().compareTo(length) >= 0) {
                    Files.writeString(stopFile, "stop");
                }
            }
            System.err.println("one input has run for " + PATIENCE_SECONDS + " s");
            Thread.getAllStackTraces().forEach(Timekeeper::print);
        } catch (IOException | InterruptedException e) {
            System.err.println("cannot keep time: " + e);
        }
        Runtime.getRuntime().halt(1);
    }

    private static void print(Thread thread, StackTraceElement[] stack) {
        System.err.println(thread.getName());
        for (StackTraceElement frame : stack) {
            System.err.println("\tat " + frame);
        }
    }

    private Duration used() {
        return cpuTime().minus(startedAt);
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
