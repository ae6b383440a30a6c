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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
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

    /** How many entries of the log {@link #own} has. */
    private int applied;

    private final SessionSequences sequences;
    private List<String> path = Catalog.DEFAULT_PATH;

    // While a stored definition is analysed: its own search path, and where to note what it names.
    private @Nullable List<String> storedPath;
    private @Nullable Set<Integer> uses;

    public SessionCatalog(SharedCatalog shared, Backend backend) {
        this.shared = shared;
        this.backend = backend;
        this.sequences = new SessionSequences(backend);
        this.log = new TransactionLog<>(backend.heap().transaction()::level);
    }

    public Catalog current() {
        Catalog committed = shared.committed();
        if (log.isEmpty()) {
            return committed.withPath(path);
        }
        if (base != committed) {
            own = committed;
            base = committed;
            applied = 0;
        }
        if (applied < log.entries().size()) {
            own = withChanges(own, applied);
            applied = log.entries().size();
        }
        return own.withPath(path);
    }

    /** The catalog in which names are looked up now. */
    public Catalog names() {
        return storedPath == null ? current() : current().withPath(storedPath);
    }

    /** Takes the value of {@code search_path}. There are no roles, so no schema is the user's. */
    public void setSearchPath(String setting) {
        List<String> schemas = Name.split(setting, ',').stream()
                .filter(schema -> !schema.equals("$user"))
                .toList();
        path = schemas.equals(Catalog.DEFAULT_PATH) ? Catalog.DEFAULT_PATH : schemas;
    }

    /** Analyses part of a definition, whose names mean what they did when it was made. */
    public <T> T under(List<String> searchPath, Supplier<T> analysis) {
        List<String> outer = storedPath;
        storedPath = searchPath;
        try {
            return analysis.get();
        } finally {
            storedPath = outer;
        }
    }

    /** The OIDs of all that an analysis names. */
    public Set<Integer> usesOf(Runnable analysis) {
        Set<Integer> found = new HashSet<>();
        uses = found;
        try {
            analysis.run();
        } finally {
            uses = null;
        }
        return found;
    }

    public boolean isNotingUses() {
        return uses != null;
    }

    public void noteUse(int oid) {
        if (uses != null) {
            uses.add(oid);
        }
    }

    public SessionSequences sequences() {
        return sequences;
    }

    public TableDef lock(Name name, LockMode mode) {
        return lock(name, mode, true);
    }

    public TableDef lock(Name name, LockMode mode, boolean mayWait) {
        return lockIfExists(name, mode, mayWait)
                .orElseThrow(() -> Errors.placed(Catalog.noSuchRelation(name), name.position()));
    }

    public Optional<TableDef> lockIfExists(Name name, LockMode mode, boolean mayWait) {
        return lockRelation(name, mode, mayWait).map(found -> {
            if (found instanceof TableDef table) {
                return table;
            }
            throw found instanceof IndexDef
                    ? ErrorFields.withDetail(
                            Errors.at(name.position(), Errors.WRONG_OBJECT_TYPE, "cannot open relation \"%s\"", name),
                            "This operation is not supported for indexes.")
                    : Errors.unsupported(
                            name.position(),
                            "this use of " + (found instanceof ViewDef ? "view" : "sequence") + " \"" + name + "\"");
        });
    }

    /** Looks a name up and locks it, and again if it means something else by then. Mirrors RangeVarGetRelidExtended. */
    public Optional<CatalogObject> lockRelation(Name name, LockMode mode, boolean mayWait) {
        shared.beforeLookup(backend.proc());
        for (int locked = 0; ; ) {
            CatalogObject found = names().relation(name).orElse(null);
            if (found != null && found.oid() == locked) {
                noteUse(locked);
                return Optional.of(found);
            }
            if (locked != 0) {
                backend.unlockTable(locked, mode);
            }
            if (found == null || found instanceof IndexDef) {
                return Optional.ofNullable(found);
            }
            lock(found, mode, mayWait);
            locked = found.oid();
        }
    }

    public List<TableDef> lockFamily(TableDef table, LockMode mode) {
        return lockFamily(table, mode, true);
    }

    /** Locks a table and its partitions, and returns those that are still there. */
    public List<TableDef> lockFamily(TableDef table, LockMode mode, boolean mayWait) {
        return lockAll(table, Catalog::family, mode, mayWait);
    }

    /** The same, with the tables that inherit from it. */
    public List<TableDef> lockDescendants(TableDef table, LockMode mode, boolean mayWait) {
        return lockAll(table, Catalog::descendants, mode, mayWait);
    }

    private List<TableDef> lockAll(
            TableDef table, BiFunction<Catalog, TableDef, List<TableDef>> members, LockMode mode, boolean mayWait) {
        for (Catalog seen = null; ; ) {
            Catalog now = current();
            List<TableDef> family = now.object(table.oid())
                    .map(same -> members.apply(now, (TableDef) same))
                    .orElse(List.of());
            if (now == seen) {
                return family;
            }
            family.forEach(member -> lock(member, mode, mayWait));
            seen = now;
        }
    }

    private void lock(CatalogObject table, LockMode mode, boolean mayWait) {
        if (!backend.lockTable(table.oid(), mode, mayWait)) {
            throw Errors.error(SqlState.LOCK_NOT_AVAILABLE, "could not obtain lock on relation \"%s\"", table.name());
        }
    }

    /** Takes a name for a new relation. If an open transaction has taken it, this waits for the outcome. */
    public void claimName(Name name, Class<? extends CatalogObject> kind) {
        if (current().relation(name).isPresent()) {
            throw Errors.error(SqlState.DUPLICATE_TABLE, "relation \"%s\" already exists", name);
        }
        boolean hasType = kind == TableDef.class || kind == ViewDef.class;
        claim(
                name.qualified(),
                catalog -> catalog.relation(name).isPresent(),
                hasType ? "pg_type_typname_nsp_index" : "pg_class_relname_nsp_index");
    }

    /** Waits for any open transaction that has taken a key of one of PostgreSQL's catalogs, and then takes it. */
    public void claim(String name, Predicate<Catalog> isTaken, String index) {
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
        if (isTaken.test(current())) {
            throw Errors.error(
                    SqlState.UNIQUE_VIOLATION, "duplicate key value violates unique constraint \"%s\"", index);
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
        shared.publish(backend.proc(), catalog -> catalog.with(Map.of()));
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
            shared.publish(backend.proc(), catalog -> withChanges(catalog, 0));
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
    }

    private Catalog withChanges(Catalog catalog, int firstEntry) {
        Map<Integer, @Nullable CatalogObject> changes = new HashMap<>();
        for (Entry entry : log.entries().subList(firstEntry, log.entries().size())) {
            if (entry instanceof Change change) {
                changes.put(change.oid, change.object);
            }
        }
        return changes.isEmpty() && firstEntry > 0 ? catalog : catalog.with(changes);
    }
}
