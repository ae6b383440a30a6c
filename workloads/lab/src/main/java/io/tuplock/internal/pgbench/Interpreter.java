package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Mistakes;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.pgbench.script.ScriptCommand;
import io.tuplock.internal.pgbench.script.ScriptCommand.Action;
import io.tuplock.internal.pgbench.script.ScriptCommand.Assign;
import io.tuplock.internal.pgbench.script.ScriptCommand.Branch;
import io.tuplock.internal.pgbench.script.ScriptCommand.Capture;
import io.tuplock.internal.pgbench.script.ScriptCommand.Marker;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sleep;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sql;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.workload.Wire;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one script for one client, one try at a time. */
final class Interpreter {
    private static final long LONGEST_SLEEP_NANOS = TimeUnit.DAYS.toNanos(1);

    /** What all of a client's scripts share. */
    record Connection(
            int clientId,
            Proc proc,
            Wire wire,
            SqlSession session,
            Variables scope,
            Driving driving,
            List<String> dormant) {}

    private final List<ScriptCommand> commands;
    private final Connection connection;
    private final SqlSession session;
    private final Variables scope;
    private final @Nullable Sender[] senders;
    private List<CommandTally> tallies = List.of();

    private final Pipeline pipeline;
    private final UnnamedPortal portal;

    private int current;

    /** Whether the current command was reached by a branch whose condition was false. */
    private boolean seekingBranch;

    Interpreter(Script script, Connection connection) {
        this.connection = connection;
        commands = script.commands();
        session = connection.session;
        scope = connection.scope;
        senders = new Sender[commands.size()];
        pipeline = new Pipeline(session, connection.wire);
        portal = new UnnamedPortal(session);
        clearTallies();
    }

    /** Forgets the warm-up. */
    void clearTallies() {
        tallies = Stream.generate(CommandTally::new).limit(commands.size()).toList();
    }

    /**
     * Runs the script once.
     *
     * @return false after a deadlock or a serialization failure, with the transaction rolled back
     * @throws BadInputException after any other error
     */
    boolean tryOnce(boolean willRetry) {
        try {
            run();
            return endTry(true);
        } catch (EvaluationException e) {
            throw commands.get(current).place().error(aborted() + e.getMessage());
        } catch (TuplockException e) {
            if (!e.isRetryable()) {
                throw Sender.isRefusal(e) ? Mistakes.of(located(e, ""), connection.dormant) : located(e, aborted());
            }
            rollBack();
            tallies.get(current).countError(e, willRetry && !connection.wire.isLate());
            return endTry(false);
        }
    }

    private BadInputException located(TuplockException error, String context) {
        Sender sender = senders[current] != null ? senders[current] : pipeline.culprit();
        return sender == null
                ? Sender.describe(commands.get(current).place(), context, error)
                : sender.located(error, context);
    }

    private boolean endTry(boolean succeeded) {
        for (int i = 0; i < tallies.size(); i++) {
            tallies.get(i).rows.endTry(succeeded);
        }
        return succeeded;
    }

    void addFiguresTo(Map<String, Double> figures, boolean withFile) {
        for (int i = 0; i < commands.size(); i++) {
            tallies.get(i).addErrorsTo(figures);
            ScriptCommand command = commands.get(i);
            if (command.action() instanceof Sql) {
                String statement = withFile
                        ? Rehearsal.where(command)
                        : "the statement at line " + command.place().line();
                figures.merge(Run.ROWS + statement, (double) tallies.get(i).rows.total(), Double::sum);
                figures.merge(
                        Run.EXECUTIONS + statement, (double) tallies.get(i).rows.executions(), Double::sum);
            }
            if (connection.driving.timesCommands()) {
                String where = withFile
                        ? Rehearsal.where(command)
                        : String.valueOf(command.place().line());
                tallies.get(i).addTo(figures, where + ": " + command.text());
            }
        }
    }

    private void run() {
        long before = now();
        for (int next = 0; next < commands.size(); ) {
            current = next;
            next = execute(commands.get(current).action());
            long after = now();
            tallies.get(current).countRun(after - before);
            before = after;
        }
        if (pipeline.isOpen()) {
            throw new EvaluationException("the script ends with its pipeline open");
        }
        if (session.status() != TransactionStatus.IDLE) {
            throw new EvaluationException("the script ends without completing its last transaction");
        }
    }

    /** Reading the simulator's clock can cost a switch, so commands are timed only on request. */
    private long now() {
        return connection.driving.timesCommands() ? connection.proc.nanoTime() : 0;
    }

    /** Gives the index of the command to run next. */
    private int execute(Action action) {
        if (action instanceof Branch branch) {
            return follow(branch);
        }
        if (action instanceof Sql sql) {
            send(sql);
        } else if (action instanceof Assign assign) {
            scope.set(assign.variable(), assign.value().evaluate(scope));
        } else if (action instanceof Sleep sleep) {
            long nanos = sleep.unit().toNanos(sleep.amount().evaluate(scope).asInt());
            if (nanos > LONGEST_SLEEP_NANOS) {
                throw new EvaluationException("\\sleep is longer than the limit of one day");
            }
            connection.proc.sleep(WaitEvent.CLIENT_READ, Math.max(0, nanos));
        } else if (action == Marker.END_IF) {
            seekingBranch = false;
        } else {
            pipeline((Marker) action);
        }
        return current + 1;
    }

    private int follow(Branch branch) {
        if (!branch.first() && !seekingBranch) {
            return branch.next();
        }
        seekingBranch = !branch.condition().evaluate(scope).isTrue();
        return seekingBranch ? branch.next() : current + 1;
    }

    private void send(Sql sql) {
        if (senders[current] == null) {
            senders[current] = new Sender(sql.template(), portal, scope, connection.driving.protocol());
        }
        Sender sender = Objects.requireNonNull(senders[current]);
        RowCount rows = tallies.get(current).rows;
        if (pipeline.isOpen()) {
            if (sql.capture() != Capture.NOTHING) {
                throw new EvaluationException("\\gset and \\aset are not allowed in a pipeline");
            }
            pipeline.add(sender, rows);
            return;
        }
        connection.wire.roundTrip();
        if (sql.capture() == Capture.NOTHING) {
            sender.send(rows);
            session.sync();
        } else {
            CollectedResults results = new CollectedResults();
            sender.send(results);
            session.sync();
            results.results().forEach(result -> rows.add(result.rows().size()));
            Captor.store(sql, results, scope);
        }
    }

    private void pipeline(Marker marker) {
        if (marker != Marker.START_PIPELINE && !pipeline.isOpen()) {
            throw new EvaluationException("no pipeline is open");
        } else if (marker == Marker.SYNC_PIPELINE) {
            pipeline.addSync();
        } else if (marker == Marker.END_PIPELINE) {
            pipeline.end();
        } else if (pipeline.isOpen()) {
            throw new EvaluationException("a pipeline is open already");
        } else if (connection.driving.protocol() == Protocol.SIMPLE) {
            throw new EvaluationException("a pipeline needs -M extended or -M prepared");
        } else {
            pipeline.open();
        }
    }

    private void rollBack() {
        session.sync();
        if (session.status() != TransactionStatus.IDLE) {
            connection.wire.roundTrip();
            session.query("ROLLBACK", ResultSink.DISCARD);
        }
    }

    private String aborted() {
        return "client " + connection.clientId + " aborted: ";
    }
}
