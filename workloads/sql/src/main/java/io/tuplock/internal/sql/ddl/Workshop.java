package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.catalog.TableColumn;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.run.QueryRunner;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** What every DDL command works with. */
final class Workshop {
    final CallContext session;
    final SessionCatalog catalog;
    final Planner planner;
    final QueryRunner runner;
    final HeapSession heap;

    Workshop(CallContext session, Planner planner, QueryRunner runner) {
        this.session = session;
        this.catalog = session.catalog();
        this.planner = planner;
        this.runner = runner;
        this.heap = session.backend().heap();
    }

    Catalog current() {
        return catalog.current();
    }

    /** The table as this transaction's changes have left it. */
    TableDef latest(TableDef table) {
        return current().table(table.oid());
    }

    int newOid() {
        return heap.storage().newOid(heap.proc());
    }

    void notice(String sqlState, String message) {
        session.notice(Notice.notice(sqlState, message));
    }

    /** A new object's name with its schema: the one that was written, or else the first of the search path. */
    Name placed(Name name) {
        current().checkSchema(name);
        String schema = name.schema() != null
                ? name.schema()
                : current().path().stream()
                        .findFirst()
                        .orElseThrow(() -> Errors.error("3F000", "no schema has been selected to create in"));
        if (schema.equals(Catalog.BUILT_IN)) {
            throw Errors.unsupported(name.position(), "creating an object in " + schema);
        }
        // DROP SCHEMA must not miss what an open transaction is putting there.
        current()
                .schema(schema)
                .ifPresent(found -> session.backend().lockTable(found.oid(), LockMode.ACCESS_SHARE, true));
        Name placed = new Name(schema, name.text(), name.position());
        current().checkSchema(placed);
        return placed;
    }

    static String schemaOf(Name placed) {
        return Objects.requireNonNull(placed.schema());
    }

    /** Takes the name of a new relation, and returns its OID, locked. */
    int newRelation(Name placed, Class<? extends CatalogObject> kind) {
        catalog.claimName(placed, kind);
        if (kind == TableDef.class) {
            checkNoType(placed);
        }
        int oid = newOid();
        session.backend().lockTable(oid, LockMode.ACCESS_EXCLUSIVE, true);
        return oid;
    }

    void checkNoType(Name placed) {
        if (!current().find(placed, Catalog::isType).isEmpty()) {
            throw Errors.error(Errors.DUPLICATE_OBJECT, "type \"%s\" already exists", placed);
        }
    }

    /** Fails for want of an object, or under IF EXISTS only says so. */
    void missing(boolean ifExists, Name name, String sqlState, String object) {
        boolean noSchema = name.schema() != null && !current().hasSchema(name.schema());
        String message = (noSchema ? "schema \"" + name.schema() + "\"" : object) + " does not exist";
        if (!ifExists) {
            throw new TuplockException(noSchema ? "3F000" : sqlState, message);
        }
        notice(Errors.SUCCESSFUL_COMPLETION, message + ", skipping");
    }

    /** Says whether a CREATE ... IF NOT EXISTS has nothing to do. */
    boolean skips(boolean ifNotExists, Name name) {
        boolean skips = ifNotExists && current().relation(name).isPresent();
        if (skips) {
            notice(SqlState.DUPLICATE_TABLE, "relation \"" + name + "\" already exists, skipping");
        }
        return skips;
    }

    /** Makes up a name such as {@code t_a_key}, shortening the longer part and numbering the label as needed. */
    static String chooseName(String table, List<String> columns, String label, Predicate<String> isTaken) {
        for (int attempt = 0; ; attempt++) {
            String suffix = "_" + label + (attempt == 0 ? "" : attempt);
            String first = table;
            String second = Name.clip(String.join("_", columns), Name.MAX_BYTES);
            String name = first + (second.isEmpty() ? "" : "_" + second) + suffix;
            while (!Name.clip(name, Name.MAX_BYTES).equals(name)) {
                if (first.length() > second.length()) {
                    first = first.substring(0, first.offsetByCodePoints(first.length(), -1));
                } else {
                    second = second.substring(0, second.offsetByCodePoints(second.length(), -1));
                }
                name = first + (second.isEmpty() ? "" : "_" + second) + suffix;
            }
            if (!isTaken.test(name)) {
                return name;
            }
        }
    }

    /** Visits each row of a locked table and its partitions that is there now, whatever the transaction's snapshot. */
    void forEachRow(TableDef table, BiConsumer<TableDef, HeapTuple> visit) {
        Snapshot latest = runner.latestSnapshot();
        SeqScan scan = new SeqScan(heap);
        for (TableDef leaf : current().leaves(table)) {
            scan.open(leaf.relation(), latest, TupleFilter.ALL);
            while (scan.next()) {
                visit.accept(leaf, scan.tuple());
            }
        }
    }

    /** Makes empty storage for a table, which goes again if the transaction does not commit. */
    Relation newStorage(int oid, String name, List<TableColumn> columns, TableDef.Options options) {
        TupleDesc desc = new TupleDesc(columns.stream()
                .map(column -> Datums.attribute(column.name(), column.type()))
                .toList());
        Relation relation = heap.storage().createRelation(heap, oid, name, desc, options.persistence());
        catalog.onAbort(() -> heap.storage().dropRelation(heap.proc(), relation));
        relation.setFillfactor(options.fillfactor());
        return relation;
    }

    /** Gives a table new storage, which {@code fill} fills before it is indexed. */
    void replaceStorage(TableDef table, Consumer<Relation> fill) {
        TableDef replaced = table.withStorage(newStorage(table.oid(), table.name(), table.columns(), table.options()));
        dropStorageAtCommit(table);
        catalog.put(replaced);
        fill.accept(replaced.relation());
        new IndexCommands(this).rebuild(replaced);
    }

    void dropStorageAtCommit(TableDef table) {
        catalog.onCommit(() -> heap.storage().dropRelation(heap.proc(), table.relation()));
    }

    /** A deferred check remembers a place in the table, so the table must stay as it is until that has run. */
    void checkNoPendingEvents(TableDef table, String command) {
        checkNotInUse(table, command);
        if (runner.hasDeferredChecks(table)) {
            throw Errors.error(
                    Errors.OBJECT_IN_USE,
                    "cannot %s \"%s\" because it has pending trigger events",
                    command,
                    table.name());
        }
    }

    /** Refuses a change that PostgreSQL would pass on to the tables that inherit from this one. */
    void refuseWithHeirs(TableDef table, String change) {
        if (!current().heirsOf(table).isEmpty()) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "%s on a table that others inherit from is not supported", change);
        }
    }

    /** A routine cannot change a table under the query that called it. Mirrors CheckTableNotInUse. */
    void checkNotInUse(TableDef table, String command) {
        if (runner.isInUse(table)) {
            throw Errors.error(
                    Errors.OBJECT_IN_USE,
                    "cannot %s \"%s\" because it is being used by active queries in this session",
                    command,
                    table.name());
        }
    }
}
