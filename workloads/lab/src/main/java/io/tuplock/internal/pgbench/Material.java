package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.script.Mistakes;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.SetupFile;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a user brings: what to run, what to run it on, and what must hold afterwards.
 *
 * @param tables made before the setup files run; null if they are not needed
 */
public record Material(List<Source> scripts, @Nullable StandardTables tables, List<Source> setups, List<String> checks)
        implements Serializable {
    public static final int MAX_SCRIPTS = 128;

    static final String COUNT_BRANCHES = "SELECT count(*) FROM pgbench_branches";

    private static final Pattern USES_TABLES = Pattern.compile("(?i)\\bpgbench_(accounts|branches|history|tellers|:)");
    private static final Pattern MAKES_TABLES =
            Pattern.compile("(?i)create\\s+(\\w+\\s+)?table\\s+(if\\s+not\\s+exists\\s+)?(\\w+\\.)?\"?" + USES_TABLES);

    /**
     * Adds pgbench's tables if there are steps for them, or if the texts use them and do not make them.
     *
     * @param steps the letters of {@code -I}, or null if it was not given
     */
    public static Material of(
            List<Source> scripts,
            List<Source> setups,
            List<String> checks,
            @Nullable String steps,
            int scale,
            int fillfactor,
            boolean unlogged) {
        if (scripts.size() > MAX_SCRIPTS) {
            throw new BadInputException("there are more than the limit of " + MAX_SCRIPTS + " scripts");
        }
        if (scripts.stream().allMatch(script -> script.weight() == 0)) {
            throw new BadInputException("every script has the weight 0");
        }
        Stream<String> counted = mayChangeScale(scripts, setups) ? Stream.of(COUNT_BRANCHES) : Stream.empty();
        String text = Stream.of(
                        scripts.stream().map(Source::text), setups.stream().map(Source::text), checks.stream(), counted)
                .flatMap(texts -> texts)
                .collect(Collectors.joining("\n"));
        boolean needed =
                USES_TABLES.matcher(text).find() && !MAKES_TABLES.matcher(text).find();
        StandardTables tables = steps == null && !needed
                ? null
                : StandardTables.of(
                        steps == null ? StandardTables.DEFAULT_STEPS : steps, scale, fillfactor, unlogged, text);
        return new Material(List.copyOf(scripts), tables, List.copyOf(setups), List.copyOf(checks));
    }

    /** With a built-in script, pgbench takes its scale from the tables. Only a setup file can make that differ from -s. */
    public boolean mayChangeScale() {
        return mayChangeScale(scripts, setups);
    }

    private static boolean mayChangeScale(List<Source> scripts, List<Source> setups) {
        return !setups.isEmpty() && scripts.stream().anyMatch(Source::isBuiltIn);
    }

    /** Refuses all that psql or pgbench could not read. */
    void checkSyntax() {
        var unused = Mistakes.refuseAll(mistakes -> {
            scripts.forEach(script -> mistakes.note(() -> Script.parse(script.name(), script.text(), mistakes)));
            return setupStatements(mistakes);
        });
    }

    List<SqlTemplate> setupStatements() {
        return Mistakes.refuseAll(this::setupStatements);
    }

    List<SqlTemplate> setupStatements(Mistakes mistakes) {
        List<SqlTemplate> statements = new ArrayList<>();
        if (tables != null) {
            statements.addAll(SetupFile.parse("-I " + tables.steps(), tables.sql()));
        }
        setups.forEach(
                setup -> mistakes.note(() -> statements.addAll(SetupFile.parse(setup.name(), setup.text(), mistakes))));
        return statements;
    }

    List<SqlTemplate> invariants() {
        return checks.stream()
                .flatMap(check -> SetupFile.parse("--check", check).stream())
                .toList();
    }
}
