package io.tuplock.lab;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.values.JavaValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the result of a query's last statement, with the notices of all, and passes on what it hears. */
final class ResultCollector implements ResultSink {
    private final ResultSink next;
    private final List<String> notices = new ArrayList<>();
    private List<ResultColumn> columns = List.of();
    private List<List<@Nullable Object>> rows = List.of();
    private boolean rowsAreOfLastCompleted;
    private String tag = "";
    private long count;

    ResultCollector(ResultSink next) {
        this.next = next;
    }

    QueryResult result() {
        return new QueryResult(
                tag, count, columns.stream().map(ResultColumn::name).toList(), rows, notices);
    }

    @Override
    public void columns(List<ResultColumn> columns) {
        next.columns(columns);
        this.columns = columns;
        rows = new ArrayList<>();
        rowsAreOfLastCompleted = false;
    }

    @Override
    public void row(@Nullable Object[] values) {
        next.row(values);
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            row.add(JavaValues.fromSql(column.type(), values[row.size()]));
        }
        rows.add(row);
    }

    @Override
    public void complete(Command command, long count) {
        next.complete(command, count);
        if (rowsAreOfLastCompleted) {
            columns = List.of();
            rows = List.of();
        }
        rowsAreOfLastCompleted = true;
        tag = command.tag(count);
        this.count = Math.max(count, rows.size());
    }

    @Override
    public void notice(Notice notice) {
        next.notice(notice);
        notices.add(notice.severity() + ": " + notice.message());
    }
}
