package io.tuplock.internal.servers;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.workload.CheckFailedException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program that writes to files, so that nothing of ours has to run beside it. Closing ends it. */
public final class Child implements AutoCloseable {
    private static final int MILLIS_BETWEEN_LOOKS = 100;

    /** The exit statuses after SIGINT and SIGTERM. Ctrl-C reaches the child as soon as it reaches us. */
    private static final Set<Integer> SIGNALLED = Set.of(130, 143);

    private final String program;
    private final ScratchFolder files = new ScratchFolder();
    private final Process process;
    private final long beganNanos = System.nanoTime();
    private double busyCores;

    public Child(String program, List<String> command, Map<String, String> environment, String input) {
        this.program = program;
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(files.write("in", input).toFile())
                .redirectOutput(files.path().resolve("out").toFile())
                .redirectError(files.path().resolve("err").toFile());
        builder.environment().putAll(Map.of("LC_ALL", "C", "PGCLIENTENCODING", "UTF8"));
        builder.environment().putIfAbsent("PGCONNECT_TIMEOUT", "10");
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            files.close();
            throw new BadInputException("cannot run " + command.get(0) + ": " + e.getMessage(), e);
        }
    }

    /** Its output, once it has ended well. */
    public String await() throws InterruptedException {
        return await(Long.MAX_VALUE);
    }

    /** @throws CheckFailedException if it has not ended so many seconds after it began */
    String await(long seconds) throws InterruptedException {
        while (!process.waitFor(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)) {
            if (TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - beganNanos) >= seconds) {
                throw new CheckFailedException(program + " has not ended after " + seconds
                        + " s: its clients wait for ever, as for a lock that nobody releases");
            }
            process.info()
                    .totalCpuDuration()
                    .ifPresent(cpu -> busyCores = (double) cpu.toNanos() / (double) (System.nanoTime() - beganNanos));
        }
        if (SIGNALLED.contains(process.exitValue())) {
            throw new InterruptedException();
        } else if (process.exitValue() != 0) {
            List<String> lines =
                    files.read("err").lines().filter(line -> !line.isBlank()).toList();
            String cause = Stream.concat(
                            lines.stream().filter(line -> line.matches(".*(ERROR|FATAL|error):.*")), lines.stream())
                    .findFirst()
                    .orElse("ended with status " + process.exitValue());
            throw new BadInputException(cause.startsWith(program) ? cause : program + ": " + cause);
        }
        return outputSoFar();
    }

    /** As {@link #await}, for work that must not be left half done. An interrupt is kept for later. */
    String finish() throws InterruptedException {
        process.onExit().join();
        boolean interrupted = Thread.interrupted();
        try {
            return await();
        } catch (BadInputException e) {
            // psql catches Ctrl-C, and reports it as an error.
            if (interrupted) {
                throw new InterruptedException();
            }
            throw e;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    String outputSoFar() {
        return files.read("out");
    }

    /** How many cores it kept busy, on average. */
    double busyCores() {
        return busyCores;
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        files.close();
    }
}
