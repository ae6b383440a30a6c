package io.tuplock.internal.pgbench;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Looks at a workload without running its scripts: for mistakes, and for how each statement reaches its table. */
final class Rehearsal {
    private static final Pattern SHAPES_TABLES = Pattern.compile("(?i)(create|alter|drop)\\b");

    private Rehearsal() {}

    /** Makes the tables without their rows, and refuses what is wrong even so. */
    static void run(Material material, Driving driving) {
        ThreadsRuntime runtime = new ThreadsRuntime(0);
        try (Engine engine = new Engine(runtime, Variants.create("master"), Engine.Options.DEFAULT)) {
            run(material, driving, engine, runtime.newProc("rehearsal"));
        }
    }

    private static void run(Material material, Driving driving, Engine engine, Proc proc) {
        List<Script> scripts = material.scripts().stream().map(Source::parse).toList();
        SqlDatabase database = new SqlDatabase(engine);
        Variables scope = driving.newScope(0, 0, proc);
        try (Console console = new Console(database.connect(proc), scope)) {
            console.runAll(material.setupStatements().stream()
                    .filter(statement ->
                            SHAPES_TABLES.matcher(statement.source()).lookingAt())
                    .toList());
            scope.set(ScriptRun.TRANSACTIONS, Value.of(1));
            material.invariants().forEach(console::rehearse);
        }
        var unused = accessPaths(scripts, database, driving, proc);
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
        sql.references().stream()
                .filter(reference -> !reference.quoted() && scope.find(reference.name()) == null)
                .forEach(reference -> scope.set(reference.name(), Value.of(1)));
        try {
            return new Sender(sql, session, scope, driving.protocol()).accessPaths();
        } catch (TuplockException e) {
            // It may be right with its real values, or never be reached. If not, the run will say where it is wrong.
            return List.of("how it reads is not known before the run");
        } finally {
            session.sync();
        }
    }
}
