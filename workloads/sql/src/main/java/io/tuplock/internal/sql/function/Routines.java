package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.type.RowValue;
import org.jspecify.annotations.Nullable;

/** How one session runs the functions, procedures and triggers that were made in SQL. */
public interface Routines {
    /** A routine as a call can choose it. */
    Overload overload(RoutineDef routine);

    /** Analyses a new SQL function's statements, which is when PostgreSQL finds the mistakes in them. */
    void validate(RoutineDef routine);

    /** Analyses the WHEN of a trigger, for the rows of a table. */
    TriggerCondition condition(TriggerDef trigger, TableDef table);

    /** Calls a trigger's function, and returns the row that it returned. Rows are as the table has them. */
    @Nullable
    RowValue fire(
            TriggerDef trigger,
            TableDef table,
            ObjectDefinition.TriggerEvent event,
            @Nullable RowValue old,
            @Nullable RowValue row);

    /** Whether a trigger is to fire for a change. */
    @FunctionalInterface
    interface TriggerCondition {
        boolean holds(@Nullable RowValue old, @Nullable RowValue row);
    }
}
