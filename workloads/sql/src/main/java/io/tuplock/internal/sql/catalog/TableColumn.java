package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.type.SqlType;
import org.jspecify.annotations.Nullable;

/** A column. Its default comes from its sequence if it has one, which GENERATED ALWAYS makes the only choice. */
public record TableColumn(
        String name,
        SqlType type,
        boolean notNull,
        @Nullable Expression defaultValue,
        @Nullable Sequence sequence,
        boolean generatedAlways) {

    public TableColumn required() {
        return new TableColumn(name, type, true, defaultValue, sequence, generatedAlways);
    }
}
