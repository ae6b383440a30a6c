package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.model.RowLockMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What follows from a statement's commands and SET lists, whatever its rows: which triggers fire, and which lock it asks for. */
final class IntendedChanges {
    private static final List<Command> COMMANDS = List.of(Command.INSERT, Command.UPDATE, Command.DELETE);
    private static final List<TriggerEvent> EVENTS =
            List.of(TriggerEvent.INSERT, TriggerEvent.UPDATE, TriggerEvent.DELETE);

    private final WriteTarget target;
    private final PlanState state;
    private final RowChanges.Intent intent;
    private final Triggers statementTriggers;

    IntendedChanges(WriteTarget target, RowChanges.Intent intent) {
        this.target = target;
        this.state = target.state;
        this.intent = intent;
        this.statementTriggers = new Triggers(
                state.session(), state.catalog(), target.table, false, assignedIn(state.catalog(), target.table));
    }

    void beforeStatement() {
        for (int i = 0; i < EVENTS.size(); i++) {
            if (intent.commands().contains(COMMANDS.get(i))) {
                statementTriggers.beforeStatement(EVENTS.get(i), state.queue());
            }
        }
    }

    void afterStatement() {
        for (int i = EVENTS.size() - 1; i >= 0; i--) {
            if (intent.commands().contains(COMMANDS.get(i))) {
                statementTriggers.afterStatement(EVENTS.get(i), state.queue());
            }
        }
    }

    Triggers rowTriggers(TableWriter table) {
        if (table.triggers == null) {
            table.triggers = new Triggers(
                    state.session(), table.catalog, table.table, true, assignedIn(table.catalog, table.table));
        }
        return table.triggers;
    }

    /** The lock for a row whose new values are not known yet, so that naming a key column counts as changing it. */
    RowLockMode lockMode(TableWriter table) {
        if (table.modeForAssignedColumns == null) {
            Set<String> assigned = assignedIn(table.catalog, table.table);
            boolean namesKey = table.catalog.indexesOf(table.table).stream()
                    .filter(index -> index.spec().kind().isUnique())
                    .flatMap(index -> index.spec().columns().stream())
                    .anyMatch(assigned::contains);
            table.modeForAssignedColumns = namesKey ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE;
        }
        return table.modeForAssignedColumns;
    }

    /**
     * The columns that SET names, and those of a table that are generated from them. A BEFORE trigger may change any
     * column, so with one every generated column counts. Mirrors ExecInitGenerated.
     */
    private Set<String> assignedIn(Catalog catalog, TableDef table) {
        Set<String> names = new HashSet<>();
        intent.assigned()
                .forEach(column -> names.add(target.table.columns().get(column).name()));
        for (TableColumn column : table.columns()) {
            if (column.generated() != null
                    && (Triggers.precedeRowUpdates(catalog, table)
                            || Expressions.columnNames(column.generated()).stream()
                                    .anyMatch(names::contains))) {
                names.add(column.name());
            }
        }
        return names;
    }
}
