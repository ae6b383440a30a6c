package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.Map;
import java.util.Optional;

/** The few array types that exist, by their elements. */
public final class ArrayTypes {
    private static final Map<SqlType, SqlType> ARRAYS =
            Map.of(SqlType.INT4, SqlType.INT4_ARRAY, SqlType.TEXT, SqlType.TEXT_ARRAY, SqlType.XID, SqlType.XID_ARRAY);

    private ArrayTypes() {}

    public static SqlType arrayOf(SqlType element) {
        SqlType array = ARRAYS.get(element.base());
        if (array == null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "type %s[] is not supported", element.displayName());
        }
        return array;
    }

    public static Optional<SqlType> elementOf(SqlType array) {
        return ARRAYS.keySet().stream()
                .filter(element -> arrayOf(element).is(array))
                .findAny();
    }
}
