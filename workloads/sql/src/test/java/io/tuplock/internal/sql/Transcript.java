package io.tuplock.internal.sql;

import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs statements, and words what they give as the lines under them in a script. */
final class Transcript {
    private Transcript() {}

    /** Notices, then for each statement its header and rows or else its tag, then any error. */
    static List<String> answer(SqlSession session, String sql) {
        CollectedResults collected = new CollectedResults();
        String error = null;
        try {
            session.query(sql, collected);
        } catch (TuplockException e) {
            error = "ERROR " + e.sqlState() + ": " + e.getMessage();
        }
        List<String> lines = new ArrayList<>();
        collected.notices().forEach(notice -> lines.add(notice.severity() + ": " + notice.message()));
        for (CollectedResults.Result result : collected.results()) {
            result.columns().ifPresent(columns -> lines.add(header(columns)));
            result.rows().forEach(row -> lines.add(cells(row)));
            if (result.columns().isEmpty() || !result.tag().startsWith("SELECT")) {
                lines.add(result.tag());
            }
        }
        Optional.ofNullable(error).ifPresent(lines::add);
        return lines;
    }

    private static String header(List<ResultColumn> columns) {
        return columns.stream()
                .map(column -> column.name() + ":" + column.type().shortName())
                .collect(Collectors.joining(" | "));
    }

    private static String cells(List<String> row) {
        return row.stream().map(cell -> cell == null ? "NULL" : cell).collect(Collectors.joining(" | "));
    }
}
