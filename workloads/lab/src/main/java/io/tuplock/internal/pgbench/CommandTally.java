package io.tuplock.internal.pgbench;

import io.tuplock.internal.results.ScriptFigure;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Map;

/** What one client's runs of one command came to. */
final class CommandTally {
    final RowCount rows = new RowCount();

    private long runs;
    private long nanos;
    private long retries;
    private long failures;
    private long deadlocks;

    void countRun(long elapsedNanos) {
        runs++;
        nanos += elapsedNanos;
    }

    void countError(TuplockException error, boolean retried) {
        retries += retried ? 1 : 0;
        failures += retried ? 0 : 1;
        deadlocks += error.sqlState().equals(SqlState.DEADLOCK_DETECTED) ? 1 : 0;
    }

    void addErrorsTo(Map<String, Double> figures) {
        figures.merge(ScriptFigure.DEADLOCKS, (double) deadlocks, Double::sum);
        figures.merge(ScriptFigure.SERIALIZATION_FAILURES, (double) (retries + failures - deadlocks), Double::sum);
    }

    void addTo(Map<String, Double> figures, String command) {
        figures.merge(ScriptFigure.RUNS.of(command), (double) runs, Double::sum);
        figures.merge(ScriptFigure.MICROS.of(command), (double) nanos / 1000, Double::sum);
        figures.merge(ScriptFigure.RETRIES.of(command), (double) retries, Double::sum);
        figures.merge(ScriptFigure.FAILURES.of(command), (double) failures, Double::sum);
    }
}
