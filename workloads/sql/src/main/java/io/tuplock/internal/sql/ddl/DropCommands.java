package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.function.Routines;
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
        new Dependents(shop).drop(named, drop.cascade());
    }

    /** Locks a partition's parent, or an index's table, which must come first. */
    private void lockOwner(Name name, Class<? extends CatalogObject> kind) {
        CatalogObject object = shop.current().relation(name).orElse(null);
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
        String sqlState = kind.equals("table") ? Errors.UNDEFINED_TABLE : Errors.UNDEFINED_OBJECT;
        shop.missing(drop.ifExists(), name, sqlState, kind + " \"" + name + "\"");
    }

    void dropIndexes(Definition.Drop drop) {
        for (Name name : drop.names()) {
            lockOwner(name, IndexDef.class);
            if (!(shop.current().relation(name).orElse(null) instanceof IndexDef index)) {
                missing("index", name, drop);
                continue;
            }
            TableDef table = shop.current().table(index.ownerOid());
            if (index.spec().kind().isConstraint() && index.parentOid() == 0) {
                throw required(index, "constraint " + name + " on table " + table.name());
            }
            shop.catalog.lockFamily(table, EXCLUSIVE).forEach(each -> shop.checkNotInUse(each, "DROP INDEX"));
            dropIndex(index, drop.cascade());
        }
    }

    void dropIndex(IndexDef index, boolean cascade) {
        Optional<CatalogObject> parent = shop.current().object(index.parentOid());
        if (parent.isPresent()) {
            throw required(index, "index " + parent.get().name());
        }
        TableDef table = shop.current().table(index.ownerOid());
        new Dependents(shop).drop(List.of(index), cascade);
        for (TableDef partition : shop.current().childrenOf(table)) {
            shop.current().indexesOf(partition).stream()
                    .filter(part -> part.parentOid() == index.oid())
                    .forEach(part -> dropIndex(part, cascade));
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
        Consumer<TableDef> include = table -> shop.catalog.lockDescendants(table, EXCLUSIVE, true).stream()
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
        tables.values().forEach(table -> shop.checkNoPendingEvents(table, "TRUNCATE"));
        tables.values().forEach(table -> fireTriggers(table, true));
        for (TableDef table : tables.values()) {
            if (!table.isPartitioned()) {
                shop.replaceStorage(table, empty -> {});
            }
            if (truncate.restartIdentity()) {
                new SequenceCommands(shop).restartThoseOf(table);
            }
        }
        tables.values().forEach(table -> fireTriggers(table, false));
    }

    private void fireTriggers(TableDef table, boolean before) {
        Routines routines = shop.session.routines();
        for (TriggerDef trigger : shop.current().triggersOf(table)) {
            if (trigger.enabled()
                    && trigger.spec().before() == before
                    && trigger.spec().events().contains(ObjectDefinition.TriggerEvent.TRUNCATE)
                    && routines.condition(trigger, table).holds(null, null)) {
                routines.fire(trigger, table, ObjectDefinition.TriggerEvent.TRUNCATE, null, null);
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
