package io.tuplock.internal.cli;

import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scriptcases.ScriptCases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The pgbench scripts that {@code verify} searches. */
final class VerifyScriptOptions {
    private static final int DEFAULT_CLIENTS = 2;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A pgbench script, of which each client runs one, once. Repeatable.")
    private List<String> scripts = new ArrayList<>();

    @Option(names = "--setup", paramLabel = "FILE", description = "SQL that makes the scripts' tables. Repeatable.")
    private List<Path> setups = new ArrayList<>();

    @Option(
            names = {"-D", "--define"},
            paramLabel = "NAME=VALUE",
            description = "A variable for scripts, setup and checks. Repeatable.")
    private Map<String, String> variables = new LinkedHashMap<>();

    @Option(
            names = {"-c", "--client", "--clients"},
            paramLabel = "N",
            description = "How many clients run the scripts (default: 2).")
    private @Nullable Integer clients;

    Optional<ScriptCases> cases(long seed) {
        if (scripts.isEmpty() && (!setups.isEmpty() || !variables.isEmpty() || clients != null)) {
            throw new BadInputException("--setup, -D and -c need a script to run: add -f FILE");
        } else if (scripts.isEmpty()) {
            return Optional.empty();
        } else if (setups.isEmpty()) {
            throw new BadInputException("-f needs --setup FILE: every schedule loads the tables anew, so pgbench's own"
                    + " are too large to search");
        }
        int count = clients == null ? DEFAULT_CLIENTS : clients;
        if (count < 1 || count > ExploreRuntime.MAX_PROCS) {
            throw new BadInputException("-c must be from 1 to " + ExploreRuntime.MAX_PROCS + ", not " + count);
        }
        return Optional.of(new ScriptCases(scripts, setups, variables, count, seed));
    }
}
