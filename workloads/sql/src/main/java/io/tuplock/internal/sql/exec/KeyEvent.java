package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.TableDef;
import org.jspecify.annotations.Nullable;

/**
 * A change that a foreign key must look at when the statement ends, as an AFTER trigger's event is in PostgreSQL.
 *
 * @param table where the row is stored; for a parent row that moved, the table that the statement named
 * @param values the child's new key, or the parent's old key followed by any new one
 * @param tid the child's new version
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KeyEvent(
        Kind kind, ForeignKey key, TableDef table, @Nullable Object[] values, long tid) implements AfterEvent {
    public enum Kind {
        CHILD_WRITTEN,
        PARENT_DELETED,
        PARENT_UPDATED
    }
}
