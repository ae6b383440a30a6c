package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionListener;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.undo.TransactionLog;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The catalog as one session sees and changes it, and the locking of tables by name. */
public final class SessionCatalog {
    private sealed interface Entry {}

    /** With a null object, a removal. */
    private record Change(int oid, @Nullable CatalogObject object) implements Entry {}

    private record AtEnd(boolean committed, Runnable action) implements Entry {}

    private final SharedCatalog shared;
    private final Backend backend;
    private final TransactionLog<Entry> log;

    // The committed catalog with this transaction's changes, and what it was made from. A null base means stale.
    private Catalog own = Catalog.EMPTY;
    private @Nullable Catalog base;

    public SessionCatalog(SharedCatalog shared, Backend backend) {
        this.shared = shared;
        this.backend = backend;
        this.log = new TransactionLog<>(backend.heap().transaction()::level);
    }

    public Catalog current() {
        Catalog committed = shared.committed();
        if (log.isEmpty()) {
            return committed;
        }
        if (base != committed) {
            own = withChanges(committed);
            base = committed;
        }
        return own;
    }

    public TableDef lock(Name name, LockMode mode) {
        return lock(name, mode, true);
    }

    public TableDef lock(Name name, LockMode mode, boolean mayWait) {
        return lockIfExists(name, mode, mayWait)
                .orElseThrow(() -> Errors.placed(Catalog.noSuchRelation(name.text()), name.position()));
    }

    /** Looks a name up and locks it, and again if it means something else by then. Mirrors RangeVarGetRelidExtended. */
    public Optional<TableDef> lockIfExists(Name name, LockMode mode, boolean mayWait) {
        shared.beforeLookup(backend.proc());
        for (int locked = 0; ; ) {
            CatalogObject found = current().relation(name.text()).orElse(null);
            if (found instanceof TableDef table && table.oid() == locked) {
                return Optional.of(table);
            }
            if (locked != 0) {
                backend.unlockTable(locked, mode);
            }
            if (found == null) {
                return Optional.empty();
            }
            if (!(found instanceof TableDef table)) {
                throw ErrorFields.withDetail(
                        Errors.at(name.position(), Errors.WRONG_OBJECT_TYPE, "cannot open relation \"%s\"", name),
                        "This operation is not supported for indexes.");
            }
            lock(table, mode, mayWait);
            locked = table.oid();
        }
    }

    public List<TableDef> lockFamily(TableDef table, LockMode mode) {
        return lockFamily(table, mode, true);
    }

    /** Locks a table and its partitions, and returns those that are still there. */
    public List<TableDef> lockFamily(TableDef table, LockMode mode, boolean mayWait) {
        for (Catalog seen = null; ; ) {
            Catalog now = current();
            List<TableDef> family = now.object(table.oid())
                    .map(same -> now.family((TableDef) same))
                    .orElse(List.of());
            if (now == seen) {
                return family;
            }
            family.forEach(member -> lock(member, mode, mayWait));
            seen = now;
        }
    }

    private void lock(TableDef table, LockMode mode, boolean mayWait) {
        if (!backend.lockTable(table.oid(), mode, mayWait)) {
            throw Errors.error(SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation \"%s\"", table.name());
        }
    }

    /** Takes a name for a new table or index. If an open transaction has taken it, this waits for the outcome. */
    public void claimName(String name, Class<? extends CatalogObject> kind) {
        if (current().relation(name).isPresent()) {
            throw Errors.error(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists", name);
        }
        Transaction transaction = backend.heap().transaction();
        int mine = transaction.currentXid();
        int owner = shared.claim(backend.proc(), name, mine);
        while (!transaction.isMine(owner)) {
            backend.heapAm().xactWait().awaitEnd(owner, true);
            owner = shared.claim(backend.proc(), name, mine);
        }
        if (owner == mine) {
            onAbort(() -> shared.giveUp(backend.proc(), name, mine));
            onCommit(() -> shared.giveUp(backend.proc(), name, mine));
        }
        if (current().relation(name).isPresent()) {
            throw Errors.error(
                    SqlState.UNIQUE_VIOLATION,
                    "duplicate key value violates unique constraint \"%s\"",
                    kind == TableDef.class ? "pg_type_typname_nsp_index" : "pg_class_relname_nsp_index");
        }
    }

    public void put(CatalogObject object) {
        change(new Change(object.oid(), object));
    }

    public void remove(CatalogObject object) {
        change(new Change(object.oid(), null));
    }

    /** Makes every session plan again, at once, because a table's size is newly known. */
    public void invalidatePlans() {
        shared.publish(backend.proc(), catalog -> catalog.with(objects -> {}));
    }

    /** Runs something if the transaction commits, while it still holds its locks. */
    public void onCommit(Runnable action) {
        log.add(new AtEnd(true, action));
    }

    /** Runs something if the current (sub)transaction aborts, while it still holds its locks. */
    public void onAbort(Runnable action) {
        log.add(new AtEnd(false, action));
    }

    /** See {@link TransactionListener}. */
    public void ended(int level, boolean committed) {
        if (log.isEmpty()) {
            return;
        }
        if (level == 0 && committed) {
            shared.publish(backend.proc(), this::withChanges);
            log.entries().forEach(entry -> run(entry, true));
        }
        log.ended(level, committed, entry -> run(entry, false));
        base = null;
    }

    private static void run(Entry entry, boolean committed) {
        if (entry instanceof AtEnd end && end.committed == committed) {
            end.action.run();
        }
    }

    /** DDL writes catalog rows in PostgreSQL, and so has an xid and uses up a command id. */
    private void change(Change change) {
        backend.block().logCatalogChange();
        backend.heap().transaction().useCommandId();
        log.add(change);
        base = null;
    }

    private Catalog withChanges(Catalog catalog) {
        return catalog.with(objects -> {
            for (Entry entry : log.entries()) {
                if (entry instanceof Change change) {
                    objects.compute(change.oid, (oid, old) -> change.object);
                }
            }
        });
    }
}
