package io.tuplock.internal.sql.client;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** One column of a row description. */
public record ResultColumn(String name, SqlType type) {
    /** A column for each field of a row type. */
    public static List<ResultColumn> fieldsOf(SqlType row) {
        return IntStream.range(0, row.fieldNames().size())
                .mapToObj(i -> new ResultColumn(
                        row.fieldNames().get(i), row.fieldTypes().get(i)))
                .toList();
    }

    /** The type of a record with these columns as its fields. */
    public static SqlType recordOf(List<ResultColumn> columns) {
        return SqlType.record(
                columns.stream().map(ResultColumn::name).toList(),
                columns.stream().map(ResultColumn::type).toList());
    }
}
