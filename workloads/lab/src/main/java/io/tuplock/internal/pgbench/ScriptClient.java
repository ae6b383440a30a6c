package io.tuplock.internal.pgbench;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.pgbench.Interpreter.Connection;
import io.tuplock.internal.pgbench.expression.ScriptRandom;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.workload.Client;
import java.util.List;
import java.util.Map;

/** Picks a script by weight for each transaction, and tries it until it succeeds or has no tries left. */
final class ScriptClient implements Client {
    private final Connection connection;
    private final List<Source> sources;
    private final List<Interpreter> interpreters;
    private final long totalWeight;
    private long succeeded;
    private long retries;
    private boolean configured;
    private boolean measured;

    ScriptClient(List<Source> sources, List<Script> scripts, Connection connection) {
        this.connection = connection;
        this.sources = sources;
        interpreters = scripts.stream()
                .map(script -> new Interpreter(script, connection))
                .toList();
        totalWeight = sources.stream().mapToLong(Source::weight).sum();
    }

    @Override
    public boolean runTransaction() {
        if (!configured) {
            // Not when connecting: the runner gives every backend its deadlock timeout after that, and --set must win.
            connection.driving().configure(connection.session());
            configured = true;
        }
        Interpreter interpreter = pick();
        ScriptRandom random = connection.scope().random();
        long beforeFirstTry = random.state();
        for (long tries = 1; ; tries++) {
            boolean last = tries == connection.driving().maxTries();
            if (interpreter.tryOnce(!last)) {
                succeeded++;
                return true;
            }
            if (last || !connection.wire().mayRetry()) {
                return false;
            }
            retries++;
            random.restore(beforeFirstTry);
        }
    }

    private Interpreter pick() {
        long ticket = connection.scope().random().nextLong(totalWeight);
        int index = 0;
        while (ticket >= sources.get(index).weight()) {
            ticket -= sources.get(index++).weight();
        }
        return interpreters.get(index);
    }

    long succeeded() {
        return succeeded;
    }

    @Override
    public void addFiguresTo(Map<String, Double> figures) {
        if (!measured) {
            interpreters.forEach(Interpreter::clearTallies);
        }
        interpreters.forEach(interpreter -> interpreter.addFiguresTo(figures, interpreters.size() > 1));
    }

    @Override
    public void beginMeasuring() {
        measured = true;
        interpreters.forEach(Interpreter::clearTallies);
    }

    @Override
    public long retries() {
        return retries;
    }

    @Override
    public Backend backend() {
        return connection.session().backend();
    }

    @Override
    public void close() {
        connection.session().close();
    }
}
