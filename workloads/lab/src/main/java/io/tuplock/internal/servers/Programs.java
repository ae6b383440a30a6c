package io.tuplock.internal.servers;

import io.tuplock.internal.io.BadInputException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's programs: those in a folder, or with none those on the PATH. */
public record Programs(@Nullable Path folder) {
    static final String COLUMNS = "\u001F";

    public String path(String program) {
        return folder == null
                ? program
                : folder.toAbsolutePath().resolve(program).toString();
    }

    /** Refuses a folder that lacks any of these, before anything is made. */
    public void require(String... programs) {
        for (String program : programs) {
            Stream<Path> places = folder != null
                    ? Stream.of(folder)
                    : Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "")
                                    .split(File.pathSeparator, -1))
                            .map(Path::of);
            if (places.noneMatch(place -> Files.isExecutable(place.resolve(program)))) {
                throw new BadInputException(
                        "cannot run " + path(program) + ": name the folder of PostgreSQL's programs with --pg-bin");
            }
        }
    }

    /** Runs each command as a transaction of its own, and gives the rows. NULL is an empty string. */
    List<List<String>> psql(Conninfo connection, List<String> commands) throws InterruptedException {
        try (Child psql = startPsql(connection, commands)) {
            return rows(psql.await());
        }
    }

    /** A command may end in a comment, so its semicolon has a line of its own. */
    Child startPsql(Conninfo connection, List<String> commands) {
        return start(
                "psql",
                connection,
                String.join("\n;\n", commands) + "\n",
                List.of("-XqAtw0", "-F", COLUMNS, "-v", "ON_ERROR_STOP=1", "-d"));
    }

    static List<List<String>> rows(String output) {
        return output.isEmpty()
                ? List.of()
                : Stream.of(output.substring(0, Math.max(0, output.lastIndexOf('\0')))
                                .split("\0", -1))
                        .map(row -> List.of(row.split(COLUMNS, -1)))
                        .toList();
    }

    /** The connection follows the arguments. */
    Child start(String program, Conninfo connection, String input, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(path(program)));
        command.addAll(arguments);
        command.add(connection.with("application_name", program).toString());
        return new Child(program, command, connection.environment(), input);
    }
}
