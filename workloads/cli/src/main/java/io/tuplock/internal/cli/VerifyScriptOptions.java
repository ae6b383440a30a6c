package io.tuplock.internal.cli;

import io.tuplock.lab.Search;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The pgbench scripts that {@code verify} searches. */
final class VerifyScriptOptions {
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

    Search addTo(Search given) {
        Search search = clients == null ? given : given.clients(clients);
        for (String script : scripts) {
            search = search.script(script);
        }
        for (Path setup : setups) {
            search = search.setup(setup);
        }
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            search = search.define(variable.getKey(), variable.getValue());
        }
        return search;
    }
}
