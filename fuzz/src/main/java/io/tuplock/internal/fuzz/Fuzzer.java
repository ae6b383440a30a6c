package io.tuplock.internal.fuzz;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;

/** The class that Jazzer calls. {@code fuzz/run} sets its properties. */
public final class Fuzzer {
    private static final Path FOLDER = Path.of(System.getProperty("fuzz.folder"));
    private static final String NAME = System.getProperty("fuzz.target");
    private static final Target TARGET = named(NAME);
    private static final Timekeeper TIMEKEEPER =
            new Timekeeper(Duration.ofSeconds(Long.getLong("fuzz.seconds")), FOLDER.resolve("stop"));

    private Fuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        Seeds.write(TARGET.seeds(), FOLDER);
        TIMEKEEPER.start();
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        TIMEKEEPER.countExecution();
        try {
            TARGET.accept(input);
        } catch (BadInputException refusal) {
            Expect.clear(String.valueOf(refusal.getMessage()), input);
        }
    }

    public static void fuzzerTearDown() {
        System.err.println(NAME + ": " + TIMEKEEPER.summary());
    }

    private static Target named(String name) {
        return switch (name) {
            case "sql" -> new SqlTarget();
            case "spec" -> new SpecTarget();
            case "script" -> new ScriptTarget();
            case "wire" -> new WireTarget();
            case "costs" -> new CostsTarget();
            case "results" -> new ResultsTarget();
            case "schedule" -> new ScheduleTarget();
            default -> throw new IllegalArgumentException("there is no target " + name);
        };
    }
}
