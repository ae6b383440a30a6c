package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.pgbench.Driving;
import io.tuplock.internal.pgbench.Material;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.pgbench.Source;
import io.tuplock.internal.pgbench.StandardTables;
import io.tuplock.internal.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** pgbench's scripts, under pgbench's options. */
final class ScriptOptions {
    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE[@W]",
            description = "A pgbench script, picked with weight W. Repeatable.")
    private List<String> files = new ArrayList<>();

    @Option(
            names = {"-b", "--builtin"},
            paramLabel = "NAME[@W]",
            description = "tpcb-like, simple-update (also -N) or select-only (also -S).")
    private List<String> builtIns = new ArrayList<>();

    @Option(
            names = {"-N", "--skip-some-updates"},
            hidden = true)
    private boolean simpleUpdate;

    @Option(
            names = {"-S", "--select-only"},
            hidden = true)
    private boolean selectOnly;

    @Option(
            names = "--setup",
            paramLabel = "FILE",
            description = "SQL that makes the tables, before each run. Repeatable.")
    private List<String> setups = new ArrayList<>();

    @Option(
            names = {"-s", "--scale"},
            paramLabel = "N",
            description = "The size of pgbench's tables, and :scale (default: 1).")
    private @Nullable Integer scale;

    @Option(
            names = {"-I", "--init-steps"},
            paramLabel = "STEPS",
            description = "How pgbench's tables are made (default: dtgvp).")
    private @Nullable String steps;

    @Option(names = "--foreign-keys", hidden = true)
    private boolean foreignKeys;

    @Option(
            names = {"-D", "--define"},
            paramLabel = "NAME=VALUE",
            description = "A variable for scripts, setup and checks. Repeatable.")
    private List<String> variables = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting for the scripts' sessions, such as lock_timeout=5ms.")
    private List<String> settings = new ArrayList<>();

    @Option(
            names = "--check",
            paramLabel = "SQL",
            description = "A query that must be true after each run. It may use :transactions.")
    private List<String> checks = new ArrayList<>();

    @Option(
            names = {"-M", "--protocol"},
            paramLabel = "MODE",
            description = "simple (default) pastes variables in; extended and prepared bind them.")
    private @Nullable String protocol;

    @Option(
            names = {"-r", "--report-per-command"},
            description = "Show each command's latency, retries and failures.")
    private boolean perCommand;

    @Mixin
    private IdleOptions idle = new IdleOptions();

    /** Whether the command line is one for pgbench, which runs tpcb-like when it names no script. */
    boolean areGiven() {
        return namesAScript()
                || foreignKeys
                || perCommand
                || Stream.of(scale, steps, protocol).anyMatch(Objects::nonNull)
                || Stream.of(setups, variables, settings, checks).anyMatch(list -> !list.isEmpty());
    }

    boolean namesAScript() {
        return !files.isEmpty() || !builtIns.isEmpty() || simpleUpdate || selectOnly;
    }

    void refuseStrayWords() {
        idle.refuseStrayWords(areGiven());
    }

    /** @param defaults settings that other options imply; {@code --set} overrides them */
    Workload workload(int fillfactor, int maxTries, Map<String, String> defaults) {
        if (!namesAScript() && !setups.isEmpty()) {
            throw new BadInputException("--setup needs a script to run: add -f FILE");
        }
        int size =
                OptionValues.inRange("-s (scale)", Objects.requireNonNullElse(scale, 1), 1, StandardTables.MAX_SCALE);
        String letters = foreignKeys
                ? Objects.requireNonNullElse(steps, StandardTables.DEFAULT_STEPS)
                                .replace("f", "") + "f"
                : steps;
        List<Source> setupFiles = setups.stream()
                .map(file -> new Source(file, TextFiles.read(Path.of(file)), 0))
                .toList();
        return ScriptWorkload.of(
                Material.of(scripts(), setupFiles, checks, letters, size, fillfactor),
                new Driving(
                        OptionValues.oneOf(
                                "protocol",
                                Objects.requireNonNullElse(protocol, "simple"),
                                List.of(Protocol.values()),
                                Protocol::label),
                        pairs("-D", variables, Map.of("scale", String.valueOf(size))),
                        pairs("--set", settings, defaults),
                        maxTries,
                        perCommand));
    }

    private List<Source> scripts() {
        List<String> names = new ArrayList<>(namesAScript() ? builtIns : List.of("tpcb-like"));
        names.addAll(simpleUpdate ? List.of("simple-update") : List.of());
        names.addAll(selectOnly ? List.of("select-only") : List.of());
        return Stream.concat(files.stream().map(Source::file), names.stream().map(Source::builtIn))
                .toList();
    }

    private static Map<String, String> pairs(String option, List<String> given, Map<String, String> defaults) {
        Map<String, String> pairs = new LinkedHashMap<>(defaults);
        for (String pair : given) {
            String[] sides = pair.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank() || sides[1].isEmpty()) {
                throw new BadInputException(option + " " + pair + ": write NAME=VALUE");
            }
            pairs.put(sides[0].strip(), sides[1]);
        }
        return pairs;
    }
}
