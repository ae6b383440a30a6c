package io.tuplock.internal.sql.client;

import java.util.List;
import java.util.Map;

/**
 * What a COPY statement asks of the client's side.
 *
 * @param table the table's name, or empty for a query
 * @param options as written, unchecked, with names in lower case; one given without a value has {@code true}, and the
 *     old spellings {@code BINARY} and {@code CSV} appear as {@code format}
 */
public record CopyRequest(String table, List<ResultColumn> columns, Map<String, String> options) {}
