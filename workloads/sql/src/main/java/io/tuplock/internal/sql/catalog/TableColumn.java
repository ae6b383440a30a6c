package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column. Its default comes from its sequence if it has one.
 *
 * @param generated what it is computed by, from the other columns, whenever a row is stored
 */
public record TableColumn(
        String name,
        SqlType type,
        boolean notNull,
        @Nullable Expression defaultValue,
        @Nullable Sequence sequence,
        Definition.Identity identity,
        @Nullable Expression generated) {

    public TableColumn(String name, SqlType type) {
        this(name, type, false, null, null, Definition.Identity.NONE, null);
    }

    public boolean isIdentity() {
        return identity != Definition.Identity.NONE;
    }

    /** Whether a statement can give it no value but DEFAULT. */
    public boolean generatedAlways() {
        return identity == Definition.Identity.ALWAYS || generated != null;
    }

    public TableColumn withNotNull(boolean notNull) {
        return new TableColumn(name, type, notNull, defaultValue, sequence, identity, generated);
    }

    public TableColumn withDefault(@Nullable Expression value) {
        return new TableColumn(name, type, notNull, value, null, Definition.Identity.NONE, null);
    }

    public TableColumn generatedBy(Expression value) {
        return new TableColumn(name, type, notNull, null, null, Definition.Identity.NONE, value);
    }
}
