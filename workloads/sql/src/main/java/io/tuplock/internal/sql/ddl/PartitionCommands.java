package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Check;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.PartitionConstraint;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.HashMap;
import java.util.Map;

/** Making a table a partition, and making it a table again. */
final class PartitionCommands {
    private final Workshop shop;

    PartitionCommands(Workshop shop) {
        this.shop = shop;
    }

    /** Returns the table as a partition, having checked that no other holds, or should hold, any of its keys. */
    TableDef place(TableDef table, TableDef parent, Definition.BoundSpec spec) {
        if (!parent.isPartitioned()) {
            throw Errors.error(Errors.INVALID_OBJECT_DEFINITION, "\"%s\" is not partitioned", parent.name());
        }
        lockDefault(parent);
        return table.withParent(parent.oid(), PartitionBounds.analyse(shop, parent, table.name(), spec));
    }

    /** A default partition's constraint changes whenever a sibling comes or goes. */
    void lockDefault(TableDef parent) {
        shop.current()
                .partitions(parent)
                .defaultPartition()
                .ifPresent(fallback -> shop.catalog.lockFamily(fallback, LockMode.ACCESS_EXCLUSIVE));
    }

    /** Gives a new partition its parent's indexes, and checks the rows of the default partition. */
    void inherit(TableDef partition, TableDef parent) {
        Catalog catalog = shop.current();
        catalog.partitions(parent)
                .defaultPartition()
                .filter(fallback -> fallback.oid() != partition.oid())
                .ifPresent(fallback -> checkRows(fallback, "updated partition constraint for default partition"));
        for (ForeignKey key : catalog.binding(parent, ForeignKey.class)) {
            shop.catalog.lockFamily(catalog.table(key.parentOid()), LockMode.SHARE_ROW_EXCLUSIVE);
        }
        for (IndexDef index : catalog.indexesOf(parent)) {
            new IndexCommands(shop).extend(index, shop.latest(partition));
        }
    }

    void attach(TableDef parent, Definition.AttachPartition attach) {
        if (!parent.isPartitioned()) {
            throw notPartitioned("ATTACH", parent);
        }
        TableDef table = shop.catalog.lock(attach.partition(), LockMode.ACCESS_EXCLUSIVE);
        shop.catalog.lockFamily(table, LockMode.ACCESS_EXCLUSIVE);
        if (table.ownerOid() != 0) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, "\"%s\" is already a partition", table.name());
        }
        if (!table.inherits().isEmpty() || !shop.current().heirsOf(table).isEmpty()) {
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE,
                    "cannot attach inheritance %s as partition",
                    table.inherits().isEmpty() ? "parent" : "child");
        }
        if (shop.current().descendsFrom(parent, table.oid())) {
            throw Errors.error(SqlState.DUPLICATE_TABLE, "circular inheritance not allowed");
        }
        checkColumns(table, parent);
        adoptChecks(table, parent);
        shop.catalog.put(place(table, parent, attach.bound()));
        inherit(table, parent);
        checkRows(shop.latest(table), "partition constraint of relation");
        for (ForeignKey key : shop.current().binding(parent, ForeignKey.class)) {
            new ConstraintCommands(shop).checkRows(shop.latest(table), key);
        }
    }

    private static void checkColumns(TableDef table, TableDef parent) {
        for (TableColumn column : table.columns()) {
            if (parent.columnNumber(column.name()) < 0) {
                throw mismatch(
                        "table \"%s\" contains column \"%s\" not found in parent \"%s\"",
                        table.name(), column.name(), parent.name());
            }
        }
        for (TableColumn wanted : parent.columns()) {
            int number = table.columnNumber(wanted.name());
            if (number < 0) {
                throw mismatch("child table is missing column \"%s\"", wanted.name());
            }
            TableColumn column = table.columns().get(number);
            if (!column.type().equals(wanted.type())) {
                throw mismatch("child table \"%s\" has different type for column \"%s\"", table.name(), column.name());
            }
            if ((wanted.generated() == null) != (column.generated() == null)) {
                throw mismatch(
                        "column \"%s\" in child table must %sbe a generated column",
                        column.name(), wanted.generated() == null ? "not " : "");
            }
            if (wanted.notNull() && !column.notNull()) {
                throw mismatch(
                        "column \"%s\" in child table \"%s\" must be marked NOT NULL", column.name(), table.name());
            }
        }
    }

    /** The table must have each of the parent's checks, which from now on the parent's own stand for. */
    private void adoptChecks(TableDef table, TableDef parent) {
        for (Check wanted : shop.current().binding(parent, Check.class)) {
            shop.catalog.remove(shop.current().partsOf(table, Check.class).stream()
                    .filter(check -> check.name().equals(wanted.name())
                            && Expressions.shape(check.condition()).equals(Expressions.shape(wanted.condition())))
                    .findFirst()
                    .orElseThrow(() -> mismatch("child table is missing constraint \"%s\"", wanted.name())));
        }
    }

    private void checkRows(TableDef partition, String constraint) {
        Catalog catalog = shop.current();
        Map<Integer, PartitionConstraint> byLeaf = new HashMap<>();
        shop.forEachRow(partition, (leaf, tuple) -> {
            if (!byLeaf.computeIfAbsent(leaf.oid(), oid -> new PartitionConstraint(catalog, leaf))
                    .admits(tuple)) {
                throw leaf.blame(Errors.error(
                        Errors.CHECK_VIOLATION,
                        "%s \"%s\" %s violated by some row",
                        constraint,
                        leaf.name(),
                        constraint.startsWith("updated") ? "would be" : "is"));
            }
        });
    }

    void detach(TableDef parent, Name name) {
        if (!parent.isPartitioned()) {
            throw notPartitioned("DETACH", parent);
        }
        lockDefault(parent);
        TableDef table = shop.catalog.lock(name, LockMode.ACCESS_EXCLUSIVE);
        shop.catalog.lockFamily(table, LockMode.ACCESS_EXCLUSIVE);
        if (table.ownerOid() != parent.oid()) {
            throw Errors.error(
                    Errors.UNDEFINED_TABLE,
                    "relation \"%s\" is not a partition of relation \"%s\"",
                    name,
                    parent.name());
        }
        Catalog before = shop.current();
        if (!before.referencing(parent).isEmpty()) {
            throw Errors.unsupported(name.position(), "detaching a partition of a table that a foreign key refers to");
        }
        before.leaves(table).forEach(leaf -> shop.checkNoPendingEvents(leaf, "ALTER TABLE"));
        for (Check check : before.binding(parent, Check.class)) {
            shop.catalog.put(new Check(shop.newOid(), check.name(), table.oid(), check.condition()));
        }
        before.binding(parent, ForeignKey.class)
                .forEach(key -> shop.catalog.put(key.copyFor(shop.newOid(), table.oid())));

        before.indexesOf(table).forEach(index -> shop.catalog.put(index.withParent(0)));
        shop.catalog.put(table.withParent(0, null));
    }

    private static TuplockException notPartitioned(String action, TableDef table) {
        return Errors.error(
                Errors.WRONG_OBJECT_TYPE,
                "ALTER action %s PARTITION cannot be performed on relation \"%s\"",
                action,
                table.name());
    }

    private static TuplockException mismatch(String message, Object... names) {
        return Errors.error(Errors.DATATYPE_MISMATCH, message, names);
    }
}
