package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.Optional;

/** The few array types that exist, by their elements. */
public final class ArrayTypes {

    private ArrayTypes() {}

    public static SqlType arrayOf(SqlType element) {
        return element.base().array();
    }

    public static Optional<SqlType> elementOf(SqlType array) {
        return array.isArray() ? Optional.of(array.element().base()) : Optional.empty();
    }
}
