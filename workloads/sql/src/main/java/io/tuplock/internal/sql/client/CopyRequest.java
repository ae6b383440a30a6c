package io.tuplock.internal.sql.client;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a COPY statement asks of the client's side.
 *
 * @param table the table's name, or empty for a query
 * @param options as written, unchecked; the old spellings appear as the new, so {@code CSV} is {@code format csv}
 */
public record CopyRequest(String table, List<ResultColumn> columns, List<Option> options) {
    /** An option, whose name is in lower case, with a value, a list of columns or neither. An empty list is a star. */
    public record Option(
            String name, @Nullable String value, @Nullable List<String> columns) {}
}
