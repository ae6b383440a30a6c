package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.Check;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.Persistence;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds, validates and drops constraints. The table and its partitions are locked. */
final class ConstraintCommands {
    private final Workshop shop;

    ConstraintCommands(Workshop shop) {
        this.shop = shop;
    }

    void add(TableDef table, Definition.Constraint constraint) {
        boolean inherited = constraint instanceof Definition.CheckConstraint
                || (constraint instanceof Definition.KeyConstraint key && key.primary());
        if (inherited) {
            shop.refuseWithHeirs(table, "adding a check or a primary key");
        }
        if (constraint instanceof Definition.KeyConstraint key) {
            addKey(table, key);
        } else if (constraint instanceof Definition.CheckConstraint check) {
            addCheck(table, check);
        } else if (constraint instanceof Definition.ForeignKeyConstraint key) {
            addForeignKey(table, key);
        }
    }

    private void addKey(TableDef table, Definition.KeyConstraint key) {
        List<String> columns = existing(table, key.columns(), "named in key");
        List<Expression> keys = columns.stream()
                .<Expression>map(column -> new Expression.ColumnName(null, column, key.position()))
                .toList();
        IndexDef.Kind kind = key.primary() ? IndexDef.Kind.PRIMARY_KEY : IndexDef.Kind.UNIQUE_CONSTRAINT;
        IndexDef.Spec spec = new IndexDef.Spec(kind, keys, existing(table, key.included(), "named in key"));
        new IndexCommands(shop).add(table, key.name(), spec, 0);
        if (key.primary()) {
            require(table, columns);
        }
    }

    private void require(TableDef table, List<String> columns) {
        if (columns.stream()
                .allMatch(column ->
                        table.columns().get(table.columnNumber(column)).notNull())) {
            return;
        }
        checkNoNulls(table, columns);
        for (TableDef member : shop.current().family(table)) {
            shop.catalog.put(member.withColumns(member.columns().stream()
                    .map(column -> columns.contains(column.name()) ? column.withNotNull(true) : column)
                    .toList()));
        }
    }

    void checkNoNulls(TableDef table, List<String> columns) {
        shop.forEachRow(table, (leaf, tuple) -> {
            for (String column : columns) {
                if (tuple.isNull(leaf.columnNumber(column))) {
                    TuplockException error = Errors.error(
                            SqlState.NOT_NULL_VIOLATION,
                            "column \"%s\" of relation \"%s\" contains null values",
                            column,
                            leaf.name());
                    throw leaf.blame(ErrorFields.withColumn(error, column));
                }
            }
        });
    }

    private void addCheck(TableDef table, Definition.CheckConstraint constraint) {
        shop.planner.check(table, new FromRow(), constraint.condition());
        List<String> columns = Expressions.columnNames(constraint.condition());
        String name = name(table, constraint.name(), columns.size() == 1 ? columns : List.of(), "check");
        Check check = new Check(shop.newOid(), name, table.oid(), constraint.condition());
        shop.catalog.put(check);
        if (!constraint.notValid()) {
            checkRows(table, check);
        }
    }

    private void checkRows(TableDef table, Check check) {
        for (TableDef leaf : shop.current().leaves(table)) {
            FromRow row = new FromRow();
            FromRow.Origin origin = leaf.seenAs(table);
            Expr condition = shop.planner.check(table, row, check.condition());
            shop.forEachRow(leaf, (same, tuple) -> {
                row.set(tuple, origin);
                if (Objects.equals(condition.value(), false)) {
                    throw leaf.blame(
                            check.name(),
                            Errors.error(
                                    Errors.CHECK_VIOLATION,
                                    "check constraint \"%s\" of relation \"%s\" is violated by some row",
                                    check.name(),
                                    leaf.name()));
                }
            });
        }
    }

    private void addForeignKey(TableDef table, Definition.ForeignKeyConstraint constraint) {
        TableDef parent = shop.catalog.lock(constraint.parent(), LockMode.SHARE_ROW_EXCLUSIVE);
        shop.catalog.lockFamily(parent, LockMode.SHARE_ROW_EXCLUSIVE);
        if (table.options().persistence() == Persistence.LOGGED
                && parent.options().persistence() != Persistence.LOGGED) {
            throw Errors.error(
                    Errors.INVALID_TABLE_DEFINITION,
                    "constraints on permanent tables may reference only permanent tables");
        }
        List<String> columns = existing(table, constraint.columns(), "referenced in foreign key constraint");
        List<String> named = existing(parent, constraint.parentColumns(), "referenced in foreign key constraint");
        IndexDef index = referencedIndex(parent, named);
        List<String> parentColumns = named.isEmpty() ? index.spec().columns() : named;
        if (columns.size() != parentColumns.size()) {
            throw Errors.error(
                    Errors.INVALID_FOREIGN_KEY,
                    "number of referencing and referenced columns for foreign key disagree");
        }
        String name = name(table, constraint.name(), columns, "fkey");
        for (int i = 0; i < columns.size(); i++) {
            SqlType from = table.typesOf(columns).get(i);
            SqlType to = parent.typesOf(parentColumns).get(i);
            if (Casts.find(from, to, Casts.Context.IMPLICIT) == null
                    && !(from.id().isInteger() && to.id().isInteger())) {
                throw Errors.error(
                        Errors.DATATYPE_MISMATCH, "foreign key constraint \"%s\" cannot be implemented", name);
            }
        }
        ForeignKey key = new ForeignKey(
                shop.newOid(),
                name,
                table.oid(),
                columns,
                parent.oid(),
                parentColumns,
                index.oid(),
                constraint.rules());
        shop.catalog.put(key);
        if (!constraint.notValid()) {
            checkRows(table, key);
        }
    }

    private IndexDef referencedIndex(TableDef parent, List<String> columns) {
        if (columns.isEmpty()) {
            return shop.current()
                    .primaryKey(parent)
                    .orElseThrow(() -> Errors.error(
                            Errors.UNDEFINED_OBJECT,
                            "there is no primary key for referenced table \"%s\"",
                            parent.name()));
        }
        return shop.current().indexesOf(parent).stream()
                .filter(index -> index.spec().kind().isUnique()
                        && index.spec().columns().size() == columns.size()
                        && columns.containsAll(index.spec().columns()))
                .findFirst()
                .orElseThrow(() -> Errors.error(
                        Errors.INVALID_FOREIGN_KEY,
                        "there is no unique constraint matching given keys for referenced table \"%s\"",
                        parent.name()));
    }

    void checkRows(TableDef table, ForeignKey key) {
        shop.forEachRow(table, (leaf, tuple) -> shop.runner.checkExistingRow(key, leaf, tuple));
    }

    void validate(TableDef table, Name name) {
        CatalogObject constraint = find(table, name.text()).orElseThrow(() -> noSuchConstraint(table, name));
        if (constraint instanceof Check check) {
            checkRows(table, check);
        } else if (constraint instanceof ForeignKey key) {
            checkRows(table, key);
        } else {
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE,
                    "cannot validate constraint \"%s\" of relation \"%s\"",
                    name,
                    table.name());
        }
    }

    void drop(TableDef table, Definition.DropConstraint drop) {
        CatalogObject constraint = find(table, drop.name().text()).orElse(null);
        if (constraint == null && drop.ifExists()) {
            shop.notice(
                    Errors.SUCCESSFUL_COMPLETION,
                    noSuchConstraint(table, drop.name()).getMessage() + ", skipping");
        } else if (constraint == null) {
            throw noSuchConstraint(table, drop.name());
        } else if (constraint instanceof IndexDef index) {
            new DropCommands(shop).dropIndex(index, false);
        } else if (constraint instanceof ForeignKey key) {
            new Dependents(shop).drop(List.of(key), false);
        } else {
            shop.refuseWithHeirs(table, "dropping a check");
            shop.catalog.remove(constraint);
        }
    }

    private Optional<CatalogObject> find(TableDef table, String name) {
        return shop.current().partsOf(table, CatalogObject.class).stream()
                .filter(part -> part.name().equals(name))
                .filter(part -> part instanceof Check
                        || part instanceof ForeignKey
                        || (part instanceof IndexDef index
                                && index.spec().kind().isConstraint()))
                .findFirst();
    }

    private String name(TableDef table, @Nullable String given, List<String> columns, String label) {
        if (given == null) {
            return Workshop.chooseName(
                    table.name(), columns, label, name -> find(table, name).isPresent());
        }
        if (find(table, given).isPresent()) {
            throw Errors.error(
                    Errors.DUPLICATE_OBJECT,
                    "constraint \"%s\" for relation \"%s\" already exists",
                    given,
                    table.name());
        }
        return given;
    }

    private static List<String> existing(TableDef table, List<Name> columns, String use) {
        for (Name column : columns) {
            if (table.columnNumber(column.text()) < 0) {
                throw Errors.at(
                        column.position(), Errors.UNDEFINED_COLUMN, "column \"%s\" %s does not exist", column, use);
            }
        }
        return Name.texts(columns);
    }

    private static TuplockException noSuchConstraint(TableDef table, Name name) {
        return Errors.error(
                Errors.UNDEFINED_OBJECT, "constraint \"%s\" of relation \"%s\" does not exist", name, table.name());
    }
}
