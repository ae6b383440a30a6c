package io.tuplock.internal.pgbench;

import io.tuplock.internal.pgbench.expression.EvaluationException;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.ScriptCommand.Capture;
import io.tuplock.internal.pgbench.script.ScriptCommand.Sql;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.CollectedResults.Result;
import io.tuplock.internal.sql.client.ResultColumn;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code \gset} and {@code \aset}: a row's columns become variables. */
public final class Captor {
    private Captor() {}

    public static void store(Sql sql, CollectedResults collected, Variables scope) {
        List<Result> results = collected.results();
        if (sql.capture() == Capture.ONE_ROW) {
            int rows = results.isEmpty()
                    ? 0
                    : results.get(results.size() - 1).rows().size();
            if (rows != 1) {
                throw new EvaluationException("\\gset expected one row, got " + rows);
            }
            storeLastRow(results.get(results.size() - 1), sql.prefix(), scope);
        } else {
            results.stream()
                    .filter(result -> !result.rows().isEmpty())
                    .forEach(result -> storeLastRow(result, sql.prefix(), scope));
        }
    }

    private static void storeLastRow(Result result, String prefix, Variables scope) {
        List<ResultColumn> columns = result.columns().orElseThrow();
        List<@Nullable String> row = result.rows().get(result.rows().size() - 1);
        for (int i = 0; i < columns.size(); i++) {
            String name = prefix + columns.get(i).name();
            if (!Variables.NAME.matcher(name).matches()) {
                throw new EvaluationException("invalid variable name: \"" + name + "\"; name the column with AS");
            }
            // As in pgbench, NULL arrives as an empty string.
            scope.setText(name, Objects.requireNonNullElse(row.get(i), ""));
        }
    }
}
