package io.tuplock.internal.sql.client;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sink that keeps everything as text, for drivers that are in no hurry. */
public final class CollectedResults implements ResultSink {
    /** What one statement gave. Its columns are absent if it returns no rows. */
    public record Result(String tag, Optional<List<ResultColumn>> columns, List<List<@Nullable String>> rows) {}

    private final List<Result> results = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();
    private @Nullable List<ResultColumn> columns;
    private List<List<@Nullable String>> rows = new ArrayList<>();

    public List<Result> results() {
        return results;
    }

    public List<Notice> notices() {
        return notices;
    }

    @Override
    public void columns(List<ResultColumn> columns) {
        this.columns = columns;
        rows = new ArrayList<>();
    }

    @Override
    public void row(@Nullable Object[] values) {
        List<@Nullable String> cells = new ArrayList<>();
        for (ResultColumn column : Objects.requireNonNull(columns)) {
            Object value = values[cells.size()];
            cells.add(value == null ? null : column.type().format(value));
        }
        rows.add(cells);
    }

    @Override
    public void complete(Command command, long count) {
        results.add(new Result(command.tag(count), Optional.ofNullable(columns), columns == null ? List.of() : rows));
        columns = null;
    }

    @Override
    public void notice(Notice notice) {
        notices.add(notice);
    }
}
