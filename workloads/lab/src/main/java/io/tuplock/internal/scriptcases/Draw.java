package io.tuplock.internal.scriptcases;

import io.tuplock.internal.pgbench.Captor;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.ScriptCommand.Action;
import io.tuplock.internal.pgbench.script.ScriptCommand.Assign;
import io.tuplock.internal.pgbench.script.ScriptCommand.Branch;
import io.tuplock.internal.pgbench.script.ScriptCommand.Capture;
import io.tuplock.internal.pgbench.script.ScriptCommand.Marker;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sql;
import io.tuplock.internal.pgbench.script.SqlTemplate.Reference;
import io.tuplock.internal.scenario.Dialogue;
import io.tuplock.internal.sql.client.CollectedResults;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One client's one run of a script, with its random numbers fixed. Pauses are left out, since the search tries every
 * timing.
 *
 * @param narrow whether each random number is one of the few at the ends of its range
 */
record Draw(Script script, Map<String, String> variables, int client, long seed, boolean narrow) implements Dialogue {
    private static final Pattern WHERE = Pattern.compile("(?i)\\bwhere\\b");
    private static final Pattern COMPARED_COLUMN = Pattern.compile("(?i)(\\w+)\\s*(=|in\\s*\\([^()]*)\\s*$");

    /** A value that a statement may use to choose a row, with the column that it is compared with or else its name. */
    record Key(int line, String column, String value) {}

    @Override
    public boolean run(Peer server) {
        Variables scope = scope();
        return interpret(scope, false, sql -> {
            Optional<CollectedResults> results = server.send(sql.template().substitute(scope));
            if (sql.capture() != Capture.NOTHING) {
                results.ifPresent(rows -> Captor.store(sql, rows, scope));
            }
            return results.isPresent();
        });
    }

    /** Those that are known without a database. */
    List<Key> keys() {
        Variables scope = scope();
        List<Key> keys = new ArrayList<>();
        interpret(scope, true, sql -> {
            String source = sql.template().source();
            Matcher where = WHERE.matcher(source);
            int from = where.find() ? where.end() : 0;
            int line = sql.template().place().line();
            keys.add(new Key(line, "", ""));
            for (Reference reference : sql.template().references()) {
                Value value = scope.find(reference.name());
                if (value != null && reference.start() >= from) {
                    Matcher column = COMPARED_COLUMN.matcher(source.substring(from, reference.start()));
                    String name = column.find() ? column.group(1) : reference.name();
                    keys.add(new Key(line, name.toLowerCase(Locale.ROOT), value.text()));
                }
            }
            return true;
        });
        return keys;
    }

    private Variables scope() {
        Variables scope = new Variables(seed);
        scope.random().keepToEnds(narrow);
        scope.set("client_id", Value.of(client));
        scope.set("default_seed", Value.of(0));
        scope.set("random_seed", Value.of(0));
        scope.set("scale", Value.of(1));
        variables.forEach(scope::setText);
        return scope;
    }

    /** In a dry run, what depends on an answer stays unknown, and a branch on it is taken. */
    private boolean interpret(Variables scope, boolean dry, Predicate<Sql> send) {
        List<ScriptCommand> commands = script.commands();
        boolean seekingBranch = false;
        for (int next = 0; next < commands.size(); ) {
            ScriptCommand command = commands.get(next++);
            Action action = command.action();
            try {
                if (action instanceof Sql sql && !send.test(sql)) {
                    return false;
                } else if (action instanceof Assign assign) {
                    scope.set(assign.variable(), assign.value().evaluate(scope));
                } else if (action instanceof Branch branch) {
                    boolean tested = branch.first() || seekingBranch;
                    seekingBranch = false;
                    seekingBranch =
                            tested && !branch.condition().evaluate(scope).isTrue();
                    next = tested && !seekingBranch ? next : branch.next();
                } else if (action == Marker.END_IF) {
                    seekingBranch = false;
                } else if (action instanceof Marker) {
                    throw command.place().error("verify takes no pipeline; write BEGIN and COMMIT in its place");
                }
            } catch (EvaluationException e) {
                if (!dry) {
                    throw command.place().error("client " + client + " aborted: " + e.getMessage());
                }
            }
        }
        return true;
    }
}
