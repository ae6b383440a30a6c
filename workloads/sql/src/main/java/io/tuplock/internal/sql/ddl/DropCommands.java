package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DROP and TRUNCATE. What they take away is freed when the transaction commits. */
final class DropCommands {
    private static final LockMode EXCLUSIVE = LockMode.ACCESS_EXCLUSIVE;

    private final Workshop shop;

    DropCommands(Workshop shop) {
        this.shop = shop;
    }

    void dropTables(Definition.Drop drop) {
        List<TableDef> named = new ArrayList<>();
        for (Name name : drop.names()) {
            lockOwner(name, TableDef.class);
            shop.catalog
                    .lockIfExists(name, EXCLUSIVE, true)
                    .ifPresentOrElse(named::add, () -> missing("table", name, drop));
        }
        Map<Integer, TableDef> doomed = new LinkedHashMap<>();
        for (TableDef table : named) {
            shop.catalog.lockFamily(table, EXCLUSIVE).forEach(member -> doomed.put(member.oid(), member));
            if (table.ownerOid() != 0) {
                new PartitionCommands(shop).lockDefault(shop.current().table(table.ownerOid()));
            }
        }
        doomed.values().forEach(table -> shop.checkNoPendingEvents(table, "DROP TABLE"));
        Catalog catalog = shop.current();
        dropDependents(
                doomed.values().stream()
                        .flatMap(table -> catalog.referencing(table).stream())
                        .filter(key -> !doomed.containsKey(key.ownerOid())),
                named.size() == 1 ? "table " + named.get(0).name() : null,
                drop.cascade());
        doomed.values()
                .forEach(table -> catalog.partsOf(table, ForeignKey.class).forEach(this::dropForeignKey));
        Catalog remaining = shop.current();
        for (TableDef table : doomed.values()) {
            remaining.partsOf(table, CatalogObject.class).forEach(shop.catalog::remove);
            shop.catalog.remove(table);
            if (!table.isPartitioned()) {
                shop.dropStorageAtCommit(table);
            }
        }
    }

    /** Locks a partition's parent, or an index's table, which must come first. */
    private void lockOwner(Name name, Class<? extends CatalogObject> kind) {
        CatalogObject object = shop.current().relation(name.text()).orElse(null);
        if (object != null && !kind.isInstance(object)) {
            throw Errors.error(
                    Errors.WRONG_OBJECT_TYPE,
                    "\"%s\" is not %s",
                    name,
                    kind == TableDef.class ? "a table" : "an index");
        }
        if (object != null && object.ownerOid() != 0) {
            shop.session.backend().lockTable(object.ownerOid(), EXCLUSIVE, true);
        }
    }

    private void missing(String kind, Name name, Definition.Drop drop) {
        String message = kind + " \"" + name + "\" does not exist";
        if (!drop.ifExists()) {
            throw new TuplockException(
                    kind.equals("table") ? Errors.UNDEFINED_TABLE : Errors.UNDEFINED_OBJECT, message);
        }
        shop.notice(Errors.SUCCESSFUL_COMPLETION, message + ", skipping");
    }

    /** Drops the foreign keys that need an object, which is null if there are several, or refuses to. */
    private void dropDependents(Stream<ForeignKey> dependents, @Nullable String object, boolean cascade) {
        List<ForeignKey> keys = dependents.distinct().toList();
        if (keys.isEmpty()) {
            return;
        }
        if (!cascade) {
            throw ErrorFields.withHint(
                    Errors.error(
                            Errors.DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop %s because other objects depend on %s",
                            object == null ? "desired object(s)" : object,
                            object == null ? "them" : "it"),
                    "Use DROP ... CASCADE to drop the dependent objects too.");
        }
        String each = keys.stream()
                .map(key -> "drop cascades to constraint " + key.name() + " on table "
                        + shop.current().table(key.ownerOid()).name())
                .collect(Collectors.joining("\n"));
        shop.session.notice(
                keys.size() == 1
                        ? Notice.notice(Errors.SUCCESSFUL_COMPLETION, each)
                        : Notice.notice(
                                        Errors.SUCCESSFUL_COMPLETION,
                                        "drop cascades to " + keys.size() + " other objects")
                                .withDetail(each));
        keys.forEach(this::dropForeignKey);
    }

    /** Both tables lose their part in checking it, so both are locked. */
    void dropForeignKey(ForeignKey key) {
        for (int oid : new int[] {key.ownerOid(), key.parentOid()}) {
            if (shop.current().object(oid).orElse(null) instanceof TableDef table) {
                shop.catalog
                        .lockFamily(table, EXCLUSIVE)
                        .forEach(each -> shop.checkNoPendingEvents(each, "ALTER TABLE"));
            }
        }
        shop.catalog.remove(key);
    }

    void dropIndexes(Definition.Drop drop) {
        for (Name name : drop.names()) {
            lockOwner(name, IndexDef.class);
            if (!(shop.current().relation(name.text()).orElse(null) instanceof IndexDef index)) {
                missing("index", name, drop);
                continue;
            }
            TableDef table = shop.current().table(index.ownerOid());
            if (index.spec().kind().isConstraint() && index.parentOid() == 0) {
                throw required(index, "constraint " + name + " on table " + table.name());
            }
            shop.catalog.lockFamily(table, EXCLUSIVE);
            dropIndex(index, "index " + name, drop.cascade());
        }
    }

    void dropIndex(IndexDef index, String description, boolean cascade) {
        Optional<CatalogObject> parent = shop.current().object(index.parentOid());
        if (parent.isPresent()) {
            throw required(index, "index " + parent.get().name());
        }
        TableDef table = shop.current().table(index.ownerOid());
        dropDependents(
                shop.current().referencing(table).stream().filter(key -> key.indexOid() == index.oid()),
                description,
                cascade);
        shop.catalog.remove(index);
        for (TableDef partition : shop.current().childrenOf(table)) {
            shop.current().indexesOf(partition).stream()
                    .filter(part -> part.parentOid() == index.oid())
                    .forEach(part -> dropIndex(part, description, cascade));
        }
        if (!table.isPartitioned()) {
            // This transaction's own writes must stop using it now. If they abort, it has missed only dead rows.
            HeapSession heap = shop.heap;
            heap.storage().setMaintained(heap.proc(), table.relation(), index.index(), false);
            shop.catalog.onAbort(
                    () -> heap.storage().setMaintained(heap.proc(), table.relation(), index.index(), true));
            shop.catalog.onCommit(() -> heap.storage().dropIndex(heap.proc(), table.relation(), index.index()));
        }
    }

    private static TuplockException required(IndexDef index, String by) {
        return Errors.error(
                Errors.DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop index %s because %s requires it", index.name(), by);
    }

    void truncate(Definition.Truncate truncate) {
        Map<Integer, TableDef> tables = new LinkedHashMap<>();
        Deque<TableDef> pending = new ArrayDeque<>();
        Consumer<TableDef> include = table -> shop.catalog.lockFamily(table, EXCLUSIVE).stream()
                .filter(member -> tables.put(member.oid(), member) == null)
                .forEach(pending::add);
        truncate.tables().forEach(name -> include.accept(shop.catalog.lock(name, EXCLUSIVE)));
        while (!pending.isEmpty()) {
            TableDef table = pending.remove();
            for (ForeignKey key : shop.current().referencing(table)) {
                TableDef child = shop.current().table(key.ownerOid());
                if (!tables.containsKey(child.oid())) {
                    checkCascades(truncate, table, child);
                    include.accept(child);
                }
            }
        }
        for (TableDef table : tables.values()) {
            shop.checkNoPendingEvents(table, "TRUNCATE");
            if (!table.isPartitioned()) {
                shop.replaceStorage(table, empty -> {});
            }
            if (truncate.restartIdentity() && table.ownerOid() == 0) {
                table.columns().stream()
                        .flatMap(column -> Stream.ofNullable(column.sequence()))
                        .forEach(sequence -> shop.catalog.onAbort(sequence.restart()));
            }
        }
    }

    private void checkCascades(Definition.Truncate truncate, TableDef parent, TableDef child) {
        if (!truncate.cascade()) {
            throw ErrorFields.withDetail(
                    Errors.error(
                            SqlState.FEATURE_NOT_SUPPORTED,
                            "cannot truncate a table referenced in a foreign key constraint"),
                    "Table \"" + child.name() + "\" references \"" + parent.name() + "\".");
        }
        shop.notice(Errors.SUCCESSFUL_COMPLETION, "truncate cascades to table \"" + child.name() + "\"");
    }
}
