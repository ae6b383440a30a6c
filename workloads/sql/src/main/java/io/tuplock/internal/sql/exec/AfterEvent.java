package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.type.RowValue;
import org.jspecify.annotations.Nullable;

/** Something that a statement leaves to be done when it ends. */
public sealed interface AfterEvent permits KeyEvent, AfterEvent.Firing {
    TableDef table();

    /** A call of an AFTER trigger. One for a statement has no rows. */
    record Firing(
            TriggerDef trigger,
            TableDef table,
            ObjectDefinition.TriggerEvent event,
            @Nullable RowValue old,
            @Nullable RowValue row)
            implements AfterEvent {}
}
