package io.tuplock.internal.sql.exec;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Check;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.PartitionConstraint;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What writing to one table with storage involves: its constraints, and its parts in foreign keys. */
final class TableWriter {
    private record BoundCheck(String name, Expr condition) {}

    /** A foreign key, and where its columns are in this table. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record KeyRole(ForeignKey key, int[] columns) {}

    final Catalog catalog;
    final TableDef table;

    /** How the statement's table sees this one's rows. */
    final FromRow.Origin origin;

    /** Its triggers for each row, once the statement that writes here has asked for them. */
    @Nullable
    Triggers triggers;

    /** The lock that the statement's SET calls for, once it has asked. */
    @Nullable
    RowLockMode modeForAssignedColumns;

    private final TableDef named;
    private final FromRow checked = new FromRow();
    private final FromRow.Origin own;
    private final int[] required;
    private final List<BoundCheck> checks;
    private final List<ModifyNode.Assignment> generated;
    private final PartitionConstraint partition;
    private final List<KeyRole> asParent;
    private final List<KeyRole> asChild;

    TableWriter(Catalog catalog, TableDef table, TableDef named, WriteTarget.TableExpressions binder) {
        this.catalog = catalog;
        this.table = table;
        this.named = named;
        origin = table.seenAs(named);
        own = table.seenAs(table);
        required = Arrays.stream(own.columns())
                .filter(column -> table.columns().get(column).notNull())
                .toArray();
        checks = catalog.binding(table, Check.class).stream()
                .sorted(Comparator.comparing(Check::name))
                .map(check -> new BoundCheck(check.name(), binder.check(table, checked, check.condition())))
                .toList();
        generated = Arrays.stream(own.columns())
                .filter(column -> table.columns().get(column).generated() != null)
                .mapToObj(column -> new ModifyNode.Assignment(
                        column, binder.generated(table, checked, table.columns().get(column))))
                .toList();
        partition = new PartitionConstraint(catalog, table);
        asParent = catalog.referencing(table).stream()
                .map(key -> new KeyRole(key, table.columnNumbers(key.parentColumns())))
                .toList();
        asChild = catalog.binding(table, ForeignKey.class).stream()
                .map(key -> new KeyRole(key, table.columnNumbers(key.columns())))
                .toList();
    }

    boolean admits(HeapTuple row) {
        return partition.admits(row);
    }

    /** Sets every column. */
    void write(RowValue row, TupleBuilder builder) {
        for (int column = 0; column < row.fields().length; column++) {
            Datums.write(table.columns().get(column).type(), builder, column, row.fields()[column]);
        }
    }

    /** A BEFORE trigger sees them as NULL. */
    void clearGenerated(TupleBuilder builder) {
        generated.forEach(each -> builder.setNull(each.column()));
    }

    /** Sets the generated columns, from those that are set already and the rest of the old version. */
    void generate(TupleBuilder builder, @Nullable HeapTuple old) {
        if (!generated.isEmpty()) {
            checked.set(builder.form(old), own);
            for (ModifyNode.Assignment each : generated) {
                Datums.write(
                        each.value().type(),
                        builder,
                        each.column(),
                        each.value().value());
            }
        }
    }

    boolean isReferenced() {
        return !asParent.isEmpty();
    }

    void checkConstraints(HeapTuple row) {
        for (int column : required) {
            if (row.isNull(column)) {
                throw failing(
                        row,
                        table.blame(ErrorFields.withColumn(
                                Errors.error(
                                        SqlState.NOT_NULL_VIOLATION,
                                        "null value in column \"%s\" of relation \"%s\" violates not-null constraint",
                                        table.columns().get(column).name(),
                                        table.name()),
                                table.columns().get(column).name())));
            }
        }
        for (int i = 0; i < checks.size(); i++) {
            checked.set(row, own);
            if (checks.get(i).condition.value() instanceof Boolean holds && !holds) {
                String name = checks.get(i).name;
                throw table.blame(name, violation(row, table, "check constraint \"" + name + "\""));
            }
        }
    }

    TuplockException violation(HeapTuple row, TableDef blamed, String constraint) {
        return failing(
                row,
                blamed.blame(Errors.error(
                        Errors.CHECK_VIOLATION, "new row for relation \"%s\" violates %s", blamed.name(), constraint)));
    }

    private TuplockException failing(HeapTuple row, TuplockException error) {
        String values = Values.describe(table.typesOf(table.columnNames()), table.read(row, own.columns()));
        return ErrorFields.withDetail(error, "Failing row contains " + values + ".");
    }

    /** Says which key is taken, if it is one of plain columns. */
    TuplockException duplicate(Index index, HeapTuple row, TuplockException error) {
        table.blame(index.name(), error);
        for (IndexDef definition : catalog.indexesOf(table)) {
            List<String> columns = definition.spec().columns();
            if (definition.storage() == index && !columns.isEmpty()) {
                return ErrorFields.withDetail(
                        error,
                        table.describeKey(columns, table.read(row, table.columnNumbers(columns))) + " already exists.");
            }
        }
        return error;
    }

    void queueInsert(HeapTuple row, List<AfterEvent> events) {
        for (int i = 0; i < asChild.size(); i++) {
            queueCheck(asChild.get(i), row, events);
        }
    }

    void queueDelete(HeapTuple old, List<AfterEvent> events) {
        for (int i = 0; i < asParent.size(); i++) {
            queueChange(asParent.get(i), table, old, null, events);
        }
    }

    /** An unchanged key needs no check, unless the old version is ours: then its own check may have been skipped. */
    void queueUpdate(HeapTuple old, HeapTuple row, Transaction transaction, List<AfterEvent> events) {
        for (int i = 0; i < asParent.size(); i++) {
            KeyRole role = asParent.get(i);
            if (!old.sameBytes(row, role.columns)) {
                queueChange(role, table, old, table.read(row, role.columns), events);
            }
        }
        for (int i = 0; i < asChild.size(); i++) {
            KeyRole role = asChild.get(i);
            if (!old.sameBytes(row, role.columns) || transaction.isMine(old.rawXmin())) {
                queueCheck(role, row, events);
            }
        }
    }

    /** A row that moves is updated for a key that refers to both partitions, and deleted for any other. */
    void queueMove(HeapTuple old, TableWriter destination, HeapTuple row, List<AfterEvent> events) {
        TableDef to = destination.table;
        for (KeyRole role : asParent) {
            if (catalog.descendsFrom(to, role.key.parentOid())) {
                queueChange(role, named, old, to.read(row, to.columnNumbers(role.key.parentColumns())), events);
            } else {
                queueChange(role, table, old, null, events);
            }
        }
        destination.queueInsert(row, events);
    }

    private void queueCheck(KeyRole role, HeapTuple row, List<AfterEvent> events) {
        HeldRows.checkMemory(events.size());
        @Nullable Object[] key = table.read(row, role.columns);
        if (!Values.hasNull(key)) {
            events.add(new KeyEvent(KeyEvent.Kind.CHILD_WRITTEN, role.key, table, key, row.tid()));
        }
    }

    private void queueChange(
            KeyRole role,
            TableDef blamed,
            HeapTuple old,
            @Nullable Object @Nullable [] newKey,
            List<AfterEvent> events) {
        HeldRows.checkMemory(events.size());
        @Nullable Object[] key = table.read(old, role.columns);
        if (Values.hasNull(key)) {
            return;
        }
        if (newKey == null) {
            events.add(new KeyEvent(KeyEvent.Kind.PARENT_DELETED, role.key, blamed, key, Tid.NONE));
        } else {
            @Nullable Object[] both = Arrays.copyOf(key, 2 * key.length);
            System.arraycopy(newKey, 0, both, key.length, key.length);
            events.add(new KeyEvent(KeyEvent.Kind.PARENT_UPDATED, role.key, blamed, both, Tid.NONE));
        }
    }
}
