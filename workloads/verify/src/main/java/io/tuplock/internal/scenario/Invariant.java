package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A user's check. As in {@code run}, it holds if it gives a row, and every boolean in every row is true. */
final class Invariant {
    private Invariant() {}

    /** What the query gave, if it does not hold. */
    static Optional<String> breach(SqlSession session, String sql) {
        CollectedResults results = new CollectedResults();
        try {
            session.query(sql, results);
        } catch (TuplockException e) {
            throw new BadInputException("the check \"" + sql + "\" failed to run: " + e.getMessage(), e);
        }
        List<ResultColumn> columns = results.results().size() == 1
                ? results.results().get(0).columns().orElse(List.of())
                : List.of();
        int[] booleans = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).type().is(SqlType.BOOL))
                .toArray();
        if (booleans.length == 0) {
            throw new BadInputException(
                    "the check \"" + sql + "\" gives no boolean; write one query, such as SELECT sum(n) = 10 FROM t");
        }
        List<List<@Nullable String>> rows = results.results().get(0).rows();
        if (rows.isEmpty()) {
            return Optional.of("no row");
        }
        return rows.stream()
                .filter(row -> IntStream.of(booleans).anyMatch(column -> !"t".equals(row.get(column))))
                .findFirst()
                .map(Object::toString);
    }
}
