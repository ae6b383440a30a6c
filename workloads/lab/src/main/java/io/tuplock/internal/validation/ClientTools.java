package io.tuplock.internal.validation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's own client programs. With them a connection string, a password file or a service means what it does in psql. */
final class ClientTools {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final @Nullable Path folder;

    /** With no folder, the programs are looked for on the PATH. */
    ClientTools(@Nullable Path folder) {
        this.folder = folder;
    }

    /** Runs each command as a transaction of its own, and returns the rows with {@code |} between the columns. */
    String psql(String connection, String... commands) throws InterruptedException {
        try (Running psql = startPsql(connection, String.join(";\n", commands) + ";\n")) {
            return psql.await(Duration.ZERO).strip();
        }
    }

    Running startPsql(String connection, String script) {
        return start("psql", script, List.of("-XqAtw", "-v", "ON_ERROR_STOP=1", "-d", connection));
    }

    Running start(String program, String input, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(folder == null ? program : folder.resolve(program).toString());
        command.addAll(arguments);
        try {
            return new Running(program, command, input);
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot run " + command.get(0) + ": name the folder of psql and pgbench with --pg-bin", e);
        }
    }

    /** A program that writes to files, so that nothing of ours has to run beside it. Closing ends it. */
    static final class Running implements AutoCloseable {
        private final String program;
        private final Path input = Files.createTempFile("tuplock", ".in");
        private final Path output = Files.createTempFile("tuplock", ".out");
        private final Path errors = Files.createTempFile("tuplock", ".err");
        private final Process process;

        private Running(String program, List<String> command, String text) throws IOException {
            this.program = program;
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectInput(Files.writeString(input, text).toFile())
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile());
            builder.environment().put("LC_ALL", "C");
            builder.environment().put("PGAPPNAME", program);
            builder.environment().putIfAbsent("PGCONNECT_TIMEOUT", "10");
            try {
                process = builder.start();
            } catch (IOException e) {
                deleteFiles();
                throw e;
            }
        }

        /** The output of a program that should end by itself in about {@code expected}. */
        String await(Duration expected) throws InterruptedException {
            long seconds = expected.plus(PATIENCE).toSeconds();
            if (!process.waitFor(seconds, TimeUnit.SECONDS)) {
                throw new BadInputException(program + " did not end within " + seconds + " s");
            }
            if (process.exitValue() != 0) {
                throw new BadInputException(read(errors)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .findFirst()
                        .map(line -> line.startsWith(program) ? line : program + ": " + line)
                        .orElse(program + " ended with status " + process.exitValue()));
            }
            return outputSoFar();
        }

        String outputSoFar() {
            return read(output);
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
            deleteFiles();
        }

        private void deleteFiles() {
            List.of(input, output, errors).forEach(file -> file.toFile().delete());
        }

        private static String read(Path file) {
            try {
                return new String(Files.readAllBytes(file), UTF_8);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
