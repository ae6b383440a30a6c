package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Persistence;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table: a leaf with storage, or a partitioned one with a key.
 *
 * @param ownerOid the table that this is a partition of, with this bound; or 0
 * @param inherits the tables that it inherits from
 * @param path the search path of the expressions in its definition
 */
public record TableDef(
        int oid,
        String schema,
        String name,
        List<TableColumn> columns,
        @Nullable Relation storage,
        @Nullable PartitionKey partitionKey,
        int ownerOid,
        @Nullable Bound bound,
        List<Integer> inherits,
        List<String> path,
        Options options)
        implements CatalogObject {

    /** Whether it is logged, and the storage parameters that have an effect. */
    public record Options(Persistence persistence, int fillfactor, boolean autovacuum) {
        public static Options of(boolean unlogged) {
            return new Options(unlogged ? Persistence.UNLOGGED : Persistence.LOGGED, 100, true);
        }
    }

    public record PartitionKey(Definition.BoundKind strategy, List<String> columns) {}

    public boolean isPartitioned() {
        return partitionKey != null;
    }

    /** A name that means this table whatever the search path. */
    public Name qualifiedName() {
        return new Name(schema, name, 0);
    }

    /** The type of its rows as values. */
    public SqlType rowType() {
        return SqlType.composite(
                oid,
                name,
                columnNames(),
                columns.stream().map(TableColumn::type).toList());
    }

    public Relation relation() {
        return Objects.requireNonNull(storage);
    }

    /** A column's number, or -1. */
    public int columnNumber(String column) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equals(column)) {
                return i;
            }
        }
        return -1;
    }

    public int[] columnNumbers(List<String> names) {
        return names.stream().mapToInt(this::columnNumber).toArray();
    }

    public List<String> columnNames() {
        return columns.stream().map(TableColumn::name).toList();
    }

    public List<SqlType> typesOf(List<String> names) {
        return names.stream()
                .map(each -> columns.get(columnNumber(each)).type())
                .toList();
    }

    /** The numbers of the columns that a statement names as its targets. */
    public int[] targetColumns(List<Name> names) {
        for (Name each : names) {
            if (columnNumber(each.text()) < 0) {
                throw Errors.at(
                        each.position(),
                        Errors.UNDEFINED_COLUMN,
                        "column \"%s\" of relation \"%s\" does not exist",
                        each,
                        name);
            }
        }
        return columnNumbers(Name.texts(names));
    }

    public List<ResultColumn> resultColumns() {
        return columns.stream()
                .map(column -> new ResultColumn(column.name(), column.type()))
                .toList();
    }

    /** How to read this table's tuples as rows of itself or of an ancestor, whose columns may be in another order. */
    public FromRow.Origin seenAs(TableDef named) {
        return new FromRow.Origin(oid, columnNumbers(named.columnNames()));
    }

    /** Reads some columns of one of its tuples. */
    public @Nullable Object[] read(HeapTuple tuple, int[] numbers) {
        @Nullable Object[] values = new Object[numbers.length];
        for (int i = 0; i < numbers.length; i++) {
            values[i] = Datums.read(columns.get(numbers[i]).type(), tuple, numbers[i]);
        }
        return values;
    }

    /** Names this table in an error's fields, by which drivers tell violations apart. */
    public TuplockException blame(TuplockException error) {
        return ErrorFields.withTable(error, schema, name);
    }

    public TuplockException blame(String constraint, TuplockException error) {
        return blame(ErrorFields.withConstraint(error, constraint));
    }

    /** A key as an error's detail shows it: {@code Key (id)=(1)}. */
    public String describeKey(List<String> names, @Nullable Object[] values) {
        return "Key (" + String.join(", ", names) + ")=" + Values.describe(typesOf(names), values);
    }

    public TableDef withColumns(List<TableColumn> columns) {
        return new TableDef(
                oid, schema, name, columns, storage, partitionKey, ownerOid, bound, inherits, path, options);
    }

    public TableDef withStorage(Relation storage) {
        return new TableDef(
                oid, schema, name, columns, storage, partitionKey, ownerOid, bound, inherits, path, options);
    }

    public TableDef withParent(int ownerOid, @Nullable Bound bound) {
        return new TableDef(
                oid, schema, name, columns, storage, partitionKey, ownerOid, bound, inherits, path, options);
    }

    public TableDef withOptions(Options options) {
        return new TableDef(
                oid, schema, name, columns, storage, partitionKey, ownerOid, bound, inherits, path, options);
    }

    /** The same table, whose expressions may also name what is in these schemas. */
    public TableDef withPath(List<String> more) {
        List<String> both =
                Stream.concat(path.stream(), more.stream()).distinct().toList();
        return new TableDef(
                oid, schema, name, columns, storage, partitionKey, ownerOid, bound, inherits, both, options);
    }
}
