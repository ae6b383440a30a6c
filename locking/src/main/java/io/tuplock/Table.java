package io.tuplock;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.table.Relation;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table of one {@link Database}, and the starting point of statements on it. Thread-safe. */
public final class Table {
    final Database database;
    final Relation relation;
    final Column[] columns;
    final int[] notNullColumns;

    Table(Database database, Relation relation, List<Column> columns) {
        this.database = database;
        this.relation = relation;
        this.columns = columns.toArray(Column[]::new);
        this.notNullColumns = IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).isNotNull)
                .toArray();
    }

    /** The name, as it was given. */
    public String name() {
        return relation.name();
    }

    /** The columns, in order. */
    public List<Column> columns() {
        return List.of(columns);
    }

    /**
     * A column's position, for the accessors of rows.
     *
     * @throws IllegalArgumentException if there is no such column
     */
    public int column(String name) {
        List<String> names = Arrays.stream(columns).map(Column::name).toList();
        if (!names.contains(name)) {
            throw new IllegalArgumentException("table " + name() + " has no column " + name + ", only " + names);
        }
        return names.indexOf(name);
    }

    /** How many 8 kB pages the table has grown to. */
    public int pageCount() {
        return relation.peekPageCount();
    }

    /** Selects every row, until {@link Statement#where} or an index narrows it. */
    public Statement select() {
        return new Statement(this, Statement.Kind.SELECT, (old, row, args) -> {});
    }

    /** Inserts one row, whose columns are the arguments. Those past the last argument are NULL. */
    public Statement insert() {
        return insert((row, args) -> {
            for (int column = 0; column < args.size(); column++) {
                row.set(column, args.get(column));
            }
        });
    }

    /** Inserts the one row that {@code values} writes. */
    public Statement insert(Statement.Values values) {
        return new Statement(this, Statement.Kind.INSERT, (old, row, args) -> values.write(row, args));
    }

    /** Updates every row, until {@link Statement#where} or an index narrows it. */
    public Statement update(Statement.Assignments assignments) {
        return new Statement(this, Statement.Kind.UPDATE, assignments);
    }

    /** Deletes every row, until {@link Statement#where} or an index narrows it. */
    public Statement delete() {
        return new Statement(this, Statement.Kind.DELETE, (old, row, args) -> {});
    }

    @Override
    public String toString() {
        return name() + " " + columns();
    }

    static String primaryKeyName(String table) {
        return table + "_pkey";
    }

    Index index(String name) {
        return relation.indexes().stream()
                .filter(index -> index.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("table " + name() + " has no "
                        + (name.equals(primaryKeyName(name())) ? "primary key" : "index " + name)));
    }

    Column columnAt(int position) {
        if (position < 0 || position >= columns.length) {
            throw new IllegalArgumentException("there is no column " + position + " in " + this);
        }
        return columns[position];
    }
}
