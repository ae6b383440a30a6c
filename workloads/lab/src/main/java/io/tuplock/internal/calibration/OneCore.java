package io.tuplock.internal.calibration;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.servers.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** While it is open, the thread that opened it keeps to one core. So does every program that the thread starts, for good. */
final class OneCore implements AutoCloseable {
    private static final Path SELF = Path.of("/proc/thread-self");

    private final int thread;
    private final String allowed;

    OneCore() throws IOException, InterruptedException {
        thread = Integer.parseInt(String.valueOf(SELF.toRealPath().getFileName()));
        allowed = Files.readString(SELF.resolve("status")).replaceAll("(?s).*Cpus_allowed_list:\\s*(\\S+).*", "$1");
        if (allowed.matches("\\d+")) {
            throw new BadInputException("calibrating PostgreSQL needs two cores, and this process may use only one");
        }
        bind(thread, allowed.replaceAll(".*\\D", ""));
    }

    /** Moves one of those programs to another core. */
    void sendAway(int pid) throws InterruptedException {
        bind(pid, allowed.replaceAll("\\D.*", ""));
    }

    private static void bind(int task, String cores) throws InterruptedException {
        try (Child taskset =
                new Child("taskset", List.of("taskset", "-pc", cores, String.valueOf(task)), Map.of(), "")) {
            taskset.await();
        }
    }

    @Override
    public void close() {
        try {
            bind(thread, allowed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
