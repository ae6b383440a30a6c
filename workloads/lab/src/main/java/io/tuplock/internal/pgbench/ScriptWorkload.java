package io.tuplock.internal.pgbench;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.results.Caps;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some pgbench scripts, mixed by weight.
 *
 * @param dormant what is not supported in statements that may never run, for the message if one does
 */
public record ScriptWorkload(Material material, Driving driving, List<String> dormant) implements Workload {
    /** Refuses whatever can be found wrong without a run. */
    public static ScriptWorkload of(Material material, Driving driving) {
        return new ScriptWorkload(material, driving, Rehearsal.run(material, driving));
    }

    /** For a real server, which knows SQL that tuplock does not. Only what psql and pgbench would read is checked. */
    public static ScriptWorkload unrehearsed(Material material, Driving driving) {
        ScriptWorkload workload = new ScriptWorkload(material, driving, List.of());
        material.checkSyntax();
        var unused = workload.scriptForm();
        return workload;
    }

    @Override
    public String name() {
        return material.scripts().stream().map(Source::shortName).collect(Collectors.joining("+"));
    }

    @Override
    public String description() {
        List<String> parts =
                new ArrayList<>(List.of("pgbench script" + (material.scripts().size() == 1 ? " " : "s ") + scripts()));
        StandardTables tables = material.tables();
        if (tables != null) {
            parts.add("pgbench's " + (tables.unlogged() ? "unlogged " : "") + "tables at scale " + tables.scale()
                    + " (-I " + tables.steps() + ")");
        }
        material.setups().forEach(setup -> parts.add("set up by " + Source.withoutFolder(setup.name())));
        driving.variables()
                .forEach((name, value) -> parts.addAll(name.equals("scale") ? List.of() : List.of(name + "=" + value)));
        driving.settings().forEach((name, value) -> parts.add(name + "=" + value));
        List<String> lines = new ArrayList<>(List.of(String.join("; ", parts) + "."));
        if (driving.countsBranches()) {
            lines.add("As in pgbench, the clients' scale is the number of rows in pgbench_branches.");
        }
        if (material.checks().isEmpty()) {
            lines.add("The tables' contents are not checked; --check SQL states an invariant.");
        }
        return String.join("\n", lines);
    }

    private String scripts() {
        return material.scripts().stream()
                .map(script ->
                        Source.withoutFolder(script.name()) + (script.weight() == 1 ? "" : "@" + script.weight()))
                .collect(Collectors.joining(", "));
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("scripts", scripts());
        StandardTables tables = material.tables();
        if (tables != null) {
            settings.put("init-steps", tables.steps());
            settings.put("fillfactor", String.valueOf(tables.fillfactor()));
            settings.put("unlogged-tables", String.valueOf(tables.unlogged()));
        }
        if (!material.setups().isEmpty()) {
            settings.put(
                    "setup",
                    material.setups().stream()
                            .map(setup -> Source.withoutFolder(setup.name()))
                            .collect(Collectors.joining(", ")));
        }
        if (actions().anyMatch(ScriptWorkload::sleeps)) {
            settings.put(Caps.SLEEPS, "true");
        }
        // Files in two folders may have one name.
        List<String> texts = Stream.concat(material.scripts().stream(), material.setups().stream())
                .map(Source::text)
                .toList();
        settings.put("text-hash", Integer.toHexString(texts.hashCode()));
        settings.put("protocol", driving.protocol().label());
        settings.put("max-tries", String.valueOf(driving.maxTries()));
        driving.variables()
                .forEach((name, value) -> settings.put(name.equals("scale") ? name : "define." + name, value));
        driving.settings().forEach((name, value) -> settings.put("set." + name, value));
        return settings;
    }

    @Override
    public long tableBytes() {
        StandardTables tables = material.tables();
        return tables == null ? 0 : tables.bytes();
    }

    @Override
    public int statements() {
        return (int) Math.max(
                1,
                actions().filter(ScriptCommand.Sql.class::isInstance).count()
                        / material.scripts().size());
    }

    private Stream<ScriptCommand.Action> actions() {
        return material.scripts().stream()
                .flatMap(script -> script.parse().commands().stream())
                .map(ScriptCommand::action);
    }

    private static boolean sleeps(ScriptCommand.Action action) {
        return action instanceof ScriptCommand.Sleep
                || (action instanceof ScriptCommand.Sql sql
                        && sql.template().source().toLowerCase(Locale.ROOT).contains("pg_sleep"));
    }

    @Override
    public ScriptForm scriptForm() {
        Variables scope = driving.newScope(0, 0, 0);
        scope.setText(ScriptRun.TRANSACTIONS, ":" + ScriptRun.TRANSACTIONS);
        return new ScriptForm(
                substituted(material.setupStatements(), scope),
                material.scripts().stream()
                        .map(script -> new ScriptForm.Weighted(script.name(), script.text(), script.weight()))
                        .toList(),
                driving.pgbenchOptions(),
                driving.settings(),
                substituted(material.invariants(), scope),
                Map.of());
    }

    private static List<String> substituted(List<SqlTemplate> statements, Variables scope) {
        return statements.stream()
                .map(statement -> {
                    try {
                        return statement.substitute(scope);
                    } catch (EvaluationException e) {
                        throw statement.place().error(String.valueOf(e.getMessage()));
                    }
                })
                .toList();
    }

    @Override
    public Loaded load(Engine engine, Proc setUp) {
        return new ScriptRun(material, driving, dormant, engine, setUp);
    }
}
