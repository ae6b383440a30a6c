package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.function.Routines;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The triggers of one table that one statement can fire: those for each row, or else those for the statement. */
final class Triggers {
    /** Foreign keys are triggers too in PostgreSQL, with names that begin so, and all fire in the order of their names. */
    private static final String FOREIGN_KEYS = "RI_ConstraintTrigger";

    private record Armed(TriggerDef trigger, TriggerEvent event, Routines.TriggerCondition condition) {}

    private final Routines routines;
    private final TableDef table;
    private final SqlType rowType;
    private final int[] columns;

    /** The events that have a trigger. It need not fire: it may be disabled, or name other columns. */
    private final Set<TriggerEvent> declaredBefore = EnumSet.noneOf(TriggerEvent.class);

    private final Set<TriggerEvent> declaredAfter = EnumSet.noneOf(TriggerEvent.class);
    private final List<Armed> before = new ArrayList<>();
    private final List<Armed> after = new ArrayList<>();

    /** {@code assigned} are the columns that the statement's SET names, or that are generated from those. */
    Triggers(CallContext session, Catalog catalog, TableDef table, boolean forEachRow, Set<String> assigned) {
        this.routines = session.routines();
        this.table = table;
        this.rowType = table.rowType();
        this.columns = IntStream.range(0, table.columns().size()).toArray();
        for (TriggerDef trigger : catalog.triggersOf(table)) {
            ObjectDefinition.CreateTrigger spec = trigger.spec();
            boolean named = spec.columns().isEmpty()
                    || Name.texts(spec.columns()).stream().anyMatch(assigned::contains);
            for (TriggerEvent event : spec.events()) {
                if (spec.forEachRow() != forEachRow) {
                    continue;
                }
                (spec.before() ? declaredBefore : declaredAfter).add(event);
                if (trigger.enabled() && (named || event != TriggerEvent.UPDATE)) {
                    (spec.before() ? before : after).add(new Armed(trigger, event, routines.condition(trigger, table)));
                }
            }
        }
    }

    /** A row is locked for such a trigger even if that then does not fire. */
    boolean hasBefore(TriggerEvent event) {
        return declaredBefore.contains(event);
    }

    void beforeStatement(TriggerEvent event, TriggerQueue queue) {
        if (hasBefore(event) && queue.begin(table, event)) {
            fireBefore(event, null, null);
        }
    }

    void afterStatement(TriggerEvent event, TriggerQueue queue) {
        if (declaredAfter.contains(event)) {
            int first = queue.events().size();
            queueAfter(event, null, null, true, queue.events());
            queueAfter(event, null, null, false, queue.events());
            queue.supersede(table, event, first);
        }
    }

    /** Whether any BEFORE trigger is the table's own, and not its parent's. */
    boolean hasOwnBefore() {
        return before.stream().anyMatch(armed -> armed.trigger.ownerOid() == table.oid());
    }

    boolean hasAfter(TriggerEvent event) {
        for (int i = 0; i < after.size(); i++) {
            if (after.get(i).event == event) {
                return true;
            }
        }
        return false;
    }

    RowValue valueOf(HeapTuple tuple) {
        return new RowValue(rowType, table.read(tuple, columns));
    }

    /** Each sees the new row that the last returned. Returns that row, or for a DELETE the old; null to skip the change. */
    @Nullable
    RowValue fireBefore(TriggerEvent event, @Nullable RowValue old, @Nullable RowValue proposed) {
        RowValue row = proposed;
        for (int i = 0; i < before.size(); i++) {
            Armed armed = before.get(i);
            if (armed.event == event && armed.condition.holds(old, row)) {
                RowValue returned = routines.fire(armed.trigger, table, event, old, row);
                if (returned == null && armed.trigger.spec().forEachRow()) {
                    return null;
                }
                row = row == null ? null : returned;
            }
        }
        return row == null ? old : row;
    }

    /** Queues those that come before a row's foreign keys, or else the others. WHEN is tested now. */
    void queueAfter(
            TriggerEvent event,
            @Nullable HeapTuple oldRow,
            @Nullable HeapTuple newRow,
            boolean early,
            List<AfterEvent> events) {
        for (int i = 0; i < after.size(); i++) {
            Armed armed = after.get(i);
            if (armed.event == event && early == (armed.trigger.name().compareTo(FOREIGN_KEYS) < 0)) {
                RowValue old = oldRow == null ? null : valueOf(oldRow);
                RowValue row = newRow == null ? null : valueOf(newRow);
                if (armed.condition.holds(old, row)) {
                    HeldRows.checkMemory(events.size());
                    events.add(new AfterEvent.Firing(armed.trigger, table, event, old, row));
                }
            }
        }
    }

    static boolean precedeRowUpdates(Catalog catalog, TableDef table) {
        return catalog.triggersOf(table).stream()
                .map(TriggerDef::spec)
                .anyMatch(spec ->
                        spec.before() && spec.forEachRow() && spec.events().contains(TriggerEvent.UPDATE));
    }
}
