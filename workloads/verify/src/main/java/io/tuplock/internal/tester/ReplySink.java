package io.tuplock.internal.tester;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.CollectedResults;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.exec.HeldRows;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns what a query produces into the messages that a server would send, in their order. */
final class ReplySink implements ResultSink {
    private final List<Reply> replies = new ArrayList<>();
    private CollectedResults statement = new CollectedResults();
    private String outcome = "";
    private int heldRows;

    void begin() {
        heldRows = 0;
        outcome = "";
    }

    @Override
    public void columns(List<ResultColumn> columns) {
        statement.columns(columns);
        replies.add(new Reply.RowDescription());
    }

    @Override
    public void row(@Nullable Object[] values) {
        HeldRows.check(++heldRows);
        statement.row(values);
    }

    @Override
    public void complete(Command command, long rows) {
        statement.complete(command, rows);
        CollectedResults.Result result = statement.results().get(0);
        statement = new CollectedResults();
        outcome = result.tag();
        replies.add(result.columns().map(columns -> rows(columns, result)).orElseGet(Reply.Done::new));
    }

    @Override
    public void notice(Notice notice) {
        String detail = notice.detail().map(text -> "\nDETAIL:  " + text).orElse("");
        replies.add(new Reply.Notice(notice.severity() + ":  " + notice.message() + detail));
    }

    void fail(TuplockException e) {
        String message = String.valueOf(e.getMessage());
        String more = line("DETAIL", e.detail()) + line("HINT", e.hint()) + line("CONTEXT", e.context());
        replies.add(new Reply.Failure(e.sqlState(), message, ErrorFields.position(e), more));
        statement = new CollectedResults();
        outcome = "ERROR: " + message;
    }

    /** The last command tag, or the error. */
    String outcome() {
        return outcome;
    }

    /** Until the query has ended, only what comes before its first result. */
    List<Reply> take(boolean ended) {
        long early = replies.stream()
                .takeWhile(reply -> reply instanceof Reply.Notice || reply instanceof Reply.RowDescription)
                .count();
        List<Reply> sent = replies.subList(0, ended ? replies.size() : (int) early);
        List<Reply> taken = List.copyOf(sent);
        sent.clear();
        return taken;
    }

    private static Reply rows(List<ResultColumn> columns, CollectedResults.Result result) {
        List<List<String>> rows = new ArrayList<>();
        for (List<@Nullable String> row : result.rows()) {
            List<String> cells = new ArrayList<>();
            row.forEach(cell -> cells.add(Objects.requireNonNullElse(cell, "")));
            rows.add(cells);
        }
        return new Reply.Rows(columns.stream().map(ResultColumn::name).toList(), rows);
    }

    private static String line(String label, Optional<String> text) {
        return text.map(value -> label + ":  " + value + "\n").orElse("");
    }
}
