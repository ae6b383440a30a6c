package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.TypeName;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Rewrite;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the columns of one table, and adds and changes columns. */
final class ColumnCommands {
    private static final Map<String, SqlType> SERIALS = Map.of(
            "smallserial", SqlType.INT2,
            "serial2", SqlType.INT2,
            "serial", SqlType.INT4,
            "serial4", SqlType.INT4,
            "bigserial", SqlType.INT8,
            "serial8", SqlType.INT8);

    private final Workshop shop;

    /** The sequences that were made for columns, by the names of those. */
    private final Map<String, SequenceDef> sequences = new LinkedHashMap<>();

    ColumnCommands(Workshop shop) {
        this.shop = shop;
    }

    /** A new table's columns: those of its parents, and then its own. One without a type adds to its parent's. */
    List<TableColumn> merged(Name table, List<TableDef> parents, List<Definition.ColumnDefinition> own) {
        List<TableColumn> columns = new ArrayList<>();
        for (TableDef parent : parents) {
            for (TableColumn column : parent.columns()) {
                // An identity passes to a partition, but not to an heir.
                boolean identity = column.isIdentity() && !parent.isPartitioned();
                columns.add(identity ? column.withDefault(null) : column);
            }
        }
        List<String> inherited = columns.stream().map(TableColumn::name).toList();
        for (Definition.ColumnDefinition definition : own) {
            int number = inherited.indexOf(definition.name().text());
            if (definition.type() != null) {
                columns.add(column(table, definition, definition.type()));
            } else if (number >= 0) {
                columns.set(number, refined(columns.get(number), definition));
            } else {
                throw Errors.error(Errors.UNDEFINED_COLUMN, "column \"%s\" does not exist", definition.name());
            }
        }
        if (columns.stream().map(TableColumn::name).filter(inherited::contains).count()
                > Set.copyOf(inherited).size()) {
            throw Errors.unsupported(table.position(), "merging a column with an inherited one");
        }
        return columns;
    }

    private TableColumn column(Name table, Definition.ColumnDefinition definition, TypeName written) {
        String name = definition.name().text();
        SqlType serial = SERIALS.get(written.name());
        SqlType type = serial != null ? serial : shop.planner.type(written);
        boolean identity = definition.identity() != Definition.Identity.NONE;
        if (serial == null && !identity) {
            return refined(new TableColumn(name, type), definition);
        }
        if (!type.id().isInteger()) {
            throw Errors.error(
                    Errors.INVALID_PARAMETER_VALUE, "identity column type must be smallint, integer, or bigint");
        }
        if (definition.defaultValue() != null || definition.generated() != null) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR,
                    "multiple default values specified for column \"%s\" of table \"%s\"",
                    name,
                    table);
        }
        String sequenceName = Workshop.chooseName(
                table.text(),
                List.of(name),
                "seq",
                taken -> shop.current()
                        .relation(new Name(table.schema(), taken, 0))
                        .isPresent());
        SequenceDef sequence =
                new SequenceCommands(shop).make(new Name(table.schema(), sequenceName, 0), type, definition.sequence());
        sequences.put(name, sequence);
        return new TableColumn(name, type, true, null, sequence.counter(), definition.identity(), null);
    }

    private static TableColumn refined(TableColumn column, Definition.ColumnDefinition definition) {
        Expression generated = definition.generated();
        if (definition.defaultValue() != null && (generated != null || column.generated() != null)) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR,
                    "both default and generation expression specified for column \"%s\"",
                    column.name());
        } else if (definition.type() == null && generated != null && column.generated() == null) {
            throw Errors.error("42611", "child column \"%s\" specifies generation expression", column.name());
        }
        TableColumn required = column.withNotNull(column.notNull() || definition.notNull());
        return generated != null
                ? required.generatedBy(generated)
                : definition.defaultValue() != null ? required.withDefault(definition.defaultValue()) : required;
    }

    /** Checks the expressions of a table's columns, and gives it the sequences that were made for them. */
    void adopt(TableDef table) {
        shop.planner.checkColumns(table);
        sequences.forEach((column, sequence) -> shop.catalog.put(sequence.ownedBy(table.oid(), column)));
    }

    /** The table and its descendants are locked. Each is rewritten, with the versions that anyone may still see. */
    void add(TableDef table, Definition.AddColumn add) {
        Name name = add.column().name();
        if (table.ownerOid() != 0) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "cannot add column to a partition");
        } else if (table.columnNumber(name.text()) >= 0) {
            String message = "column \"" + name + "\" of relation \"" + table.name() + "\" already exists";
            if (!add.ifNotExists()) {
                throw new TuplockException(Errors.DUPLICATE_COLUMN, message);
            }
            shop.notice(Errors.DUPLICATE_COLUMN, message + ", skipping");
            return;
        }
        new Dependents(shop).refuseChangeOfColumns(table);
        TableColumn column = column(
                table.qualifiedName(),
                add.column(),
                Objects.requireNonNull(add.column().type()));
        for (TableDef member : shop.current().descendants(table)) {
            shop.checkNoPendingEvents(member, "ALTER TABLE");
            TableDef wider = member.withColumns(
                    Stream.concat(member.columns().stream(), Stream.of(column)).toList());
            TableCommands.checkNames(wider.columns());
            adopt(wider);
            sequences.clear();
            if (member.isPartitioned()) {
                shop.catalog.put(wider);
            } else {
                widen(member, wider, column);
            }
        }
        add.constraints().forEach(constraint -> new ConstraintCommands(shop).add(shop.latest(table), constraint));
    }

    private void widen(TableDef old, TableDef wider, TableColumn column) {
        FromRow row = new FromRow();
        Expr value = column.generated() == null
                ? shop.planner.defaultOf(wider, column)
                : shop.planner.generated(wider, row, column);
        if (value.isVolatile()) {
            shop.forEachRow(old, (leaf, tuple) -> {
                throw Errors.error(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "adding a column with a volatile default to a table with rows is not supported");
            });
        }
        TupleBuilder builder = new TupleBuilder();
        int width = old.columns().size();
        shop.replaceStorage(
                wider,
                fresh -> new Rewrite(shop.heap, old.relation(), fresh, version -> {
                            builder.reset(fresh.desc());
                            IntStream.range(0, width).forEach(each -> builder.copy(each, version, each));
                            row.set(version, old.seenAs(old));
                            Datums.write(column.type(), builder, width, value.isVolatile() ? null : value.value());
                            return builder.formInPlaceOf(version);
                        })
                        .run());
        if (column.notNull()) {
            new ConstraintCommands(shop).checkNoNulls(shop.latest(wider), List.of(column.name()));
        }
    }

    void setDefault(TableDef table, Definition.SetDefault set) {
        change(table, set.column(), column -> {
            if (column.isIdentity() || column.generated() != null) {
                throw Errors.error(
                        Errors.SYNTAX_ERROR,
                        "column \"%s\" of relation \"%s\" is %s column",
                        column.name(),
                        table.name(),
                        column.isIdentity() ? "an identity" : "a generated");
            }
            return column.withDefault(set.value());
        });
    }

    void setNotNull(TableDef table, Definition.SetNotNull set) {
        String name = set.column().text();
        if (!set.notNull()
                && shop.current()
                        .primaryKey(table)
                        .filter(key -> key.spec().columns().contains(name))
                        .isPresent()) {
            throw Errors.error(Errors.INVALID_TABLE_DEFINITION, "column \"%s\" is in a primary key", name);
        }
        change(table, set.column(), column -> column.withNotNull(set.notNull()));
        if (set.notNull()) {
            shop.current()
                    .descendants(table)
                    .forEach(member -> new ConstraintCommands(shop).checkNoNulls(member, List.of(name)));
        }
    }

    private void change(TableDef table, Name name, UnaryOperator<TableColumn> change) {
        for (TableDef member : shop.current().descendants(table)) {
            int number = member.targetColumns(List.of(name))[0];
            List<TableColumn> columns = new ArrayList<>(member.columns());
            columns.set(number, change.apply(columns.get(number)));
            shop.planner.checkColumns(member.withColumns(columns));
            shop.catalog.put(member.withColumns(columns));
        }
    }
}
