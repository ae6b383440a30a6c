package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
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
        String text = Stream.of(
                        scripts.stream().map(Source::text), setups.stream().map(Source::text), checks.stream())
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

    List<SqlTemplate> setupStatements() {
        List<SqlTemplate> statements = new ArrayList<>();
        if (tables != null) {
            statements.addAll(SetupFile.parse("-I " + tables.steps(), tables.sql()));
        }
        setups.forEach(setup -> statements.addAll(SetupFile.parse(setup.name(), setup.text())));
        return statements;
    }

    List<SqlTemplate> invariants() {
        return checks.stream()
                .flatMap(check -> SetupFile.parse("--check", check).stream())
                .toList();
    }
}
