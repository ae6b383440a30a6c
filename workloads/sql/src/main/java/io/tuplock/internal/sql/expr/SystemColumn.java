package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns that every table has, read from the tuple's header. */
public enum SystemColumn {
    CTID(SqlType.TID),
    XMIN(SqlType.XID),
    XMAX(SqlType.XID),
    CMIN(SqlType.INT4),
    CMAX(SqlType.INT4),
    TABLEOID(SqlType.OID);

    @SuppressWarnings("ImmutableEnumChecker") // A type never changes.
    private final SqlType type;

    private final String label = name().toLowerCase(Locale.ROOT);

    SystemColumn(SqlType type) {
        this.type = type;
    }

    public static @Nullable SystemColumn named(String name) {
        for (SystemColumn column : values()) {
            if (column.label.equals(name)) {
                return column;
            }
        }
        return null;
    }

    public Expr of(FromRow row) {
        return new Reading(this, row);
    }

    public static boolean isCtid(Expr value) {
        return value instanceof Reading reading && reading.column == CTID;
    }

    private static final class Reading extends Expr {
        private final SystemColumn column;
        private final FromRow row;

        Reading(SystemColumn column, FromRow row) {
            super(column.type, List.of(row), 0, false);
            this.column = column;
            this.row = row;
        }

        @Override
        public @Nullable Object value() {
            return row.isNull() ? null : column.read(row);
        }
    }

    private Object read(FromRow row) {
        HeapTuple tuple = row.tuple();
        return switch (this) {
            case CTID -> (Object) tuple.tid();
            case XMIN -> (Object) Integer.toUnsignedLong(tuple.rawXmin());
            case XMAX -> (Object) Integer.toUnsignedLong(tuple.rawXmax());
            case CMIN, CMAX -> (Object) tuple.rawCommandId();
            case TABLEOID -> (Object) Integer.toUnsignedLong(row.origin.tableOid());
        };
    }
}
