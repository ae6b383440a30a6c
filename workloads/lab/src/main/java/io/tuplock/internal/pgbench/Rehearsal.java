package io.tuplock.internal.pgbench;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Mistakes;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Looks at a workload without running its scripts: for mistakes, and for how each statement reaches its table. */
final class Rehearsal {
    private static final Pattern SHAPES_TABLES = Pattern.compile("(?i)(create|alter|drop)\\b");

    private Rehearsal() {}

    /**
     * Makes the tables without their rows, and refuses all that is wrong even so. What is not supported under an
     * {@code \\if}, or in a script of weight 0, may never be reached: alone, it is only returned.
     */
    static List<String> run(Material material, Driving driving) {
        ThreadsRuntime runtime = new ThreadsRuntime(0, Duration.ZERO);
        try (Engine engine = new Engine(runtime, Variants.create("master"), Engine.Options.DEFAULT)) {
            return Mistakes.refuseAll(mistakes ->
                    run(material, driving, new SqlDatabase(engine), runtime.newProc("rehearsal"), mistakes));
        }
    }

    private static List<String> run(
            Material material, Driving driving, SqlDatabase database, Proc proc, Mistakes mistakes) {
        List<String> dormant = new ArrayList<>();
        try (Console console = new Console(database.connect(proc), driving.newScope(0, 0, proc))) {
            boolean shaped = shapeTables(material.setupStatements(mistakes), console, mistakes);
            for (Source source : material.scripts()) {
                mistakes.note(() ->
                        analyse(source, new Console(console.session(), driving.newScope(0, 0, 0)), mistakes, dormant));
            }
            console.scope().set(ScriptRun.TRANSACTIONS, Value.of(1));
            for (SqlTemplate invariant : shaped ? material.invariants() : List.<SqlTemplate>of()) {
                mistakes.note(() -> console.rehearse(invariant));
            }
            mistakes.note(() -> driving.configure(console.session()));
        }
        if (!mistakes.isEmpty()) {
            dormant.forEach(mistakes::add);
        }
        return List.copyOf(dormant);
    }

    /** Says whether all were made. Once one is missing, most other errors would only follow from that. */
    private static boolean shapeTables(List<SqlTemplate> statements, Console console, Mistakes mistakes) {
        boolean shaped = true;
        for (SqlTemplate statement : statements) {
            if (shaped && SHAPES_TABLES.matcher(statement.source()).lookingAt()) {
                shaped = mistakes.note(() -> console.runAll(List.of(statement)));
            } else {
                console.refusals(statement).forEach(mistakes::add);
            }
        }
        return shaped;
    }

    private static void analyse(Source source, Console console, Mistakes mistakes, List<String> dormant) {
        List<ScriptCommand> commands =
                Script.parse(source.name(), source.text(), mistakes).commands();
        int certainFrom = source.weight() == 0 ? commands.size() : 0;
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).action() instanceof ScriptCommand.Branch branch) {
                certainFrom = Math.max(certainFrom, branch.next());
            } else if (commands.get(i).action() instanceof ScriptCommand.Sql sql) {
                standIn(sql.template(), console.scope());
                Consumer<String> list = i >= certainFrom ? mistakes::add : dormant::add;
                console.refusals(sql.template()).forEach(refusal -> list.accept(String.valueOf(refusal.getMessage())));
            }
        }
    }

    /** Gives a value to each variable that only a run would set. */
    private static void standIn(SqlTemplate sql, Variables scope) {
        sql.references().stream()
                .filter(reference -> !reference.quoted() && scope.find(reference.name()) == null)
                .forEach(reference -> scope.set(reference.name(), Value.of(1)));
    }

    /** A line for each statement that reads a table. The planner's choice depends on the rows that are there. */
    static List<String> accessPaths(List<Script> scripts, SqlDatabase database, Driving driving, Proc proc) {
        Variables scope = driving.newScope(0, 0, 0);
        List<String> lines = new ArrayList<>();
        try (SqlSession session = database.connect(proc)) {
            driving.configure(session);
            for (Script script : scripts) {
                for (ScriptCommand command : script.commands()) {
                    if (command.action() instanceof ScriptCommand.Sql sql) {
                        pathsOf(sql.template(), session, scope, driving)
                                .forEach(path -> lines.add(where(command) + ": " + path));
                    }
                }
            }
        }
        return lines;
    }

    static String where(ScriptCommand command) {
        return Source.withoutFolder(command.place().file()) + ":"
                + command.place().line();
    }

    private static List<String> pathsOf(SqlTemplate sql, SqlSession session, Variables scope, Driving driving) {
        standIn(sql, scope);
        try {
            return new Sender(sql, new UnnamedPortal(session), scope, driving.protocol()).accessPaths();
        } catch (TuplockException e) {
            // It may be right with its real values, or never be reached. If not, the run will say where it is wrong.
            return List.of("how it reads is not known before the run");
        } finally {
            session.sync();
        }
    }
}
