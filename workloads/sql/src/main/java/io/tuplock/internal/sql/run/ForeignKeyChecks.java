package io.tuplock.internal.sql.run;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Definition.KeyAction;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.ForeignKey;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.KeyEvent;
import io.tuplock.internal.sql.exec.TriggerQueue;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.plan.PreparedQuery;
import io.tuplock.internal.sql.run.KeyQueries.Kind;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.TuplockException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Enforces foreign keys, one event at a time. Mirrors ri_triggers.c. */
final class ForeignKeyChecks {
    private record Slot(int keyOid, Kind kind) {}

    private final CallContext session;
    private final Planner planner;
    private final QueryRunner runner;
    private final Map<Slot, PreparedQuery> queries = new HashMap<>();
    private Catalog queriesOf = Catalog.EMPTY;

    ForeignKeyChecks(CallContext session, Planner planner, QueryRunner runner) {
        this.session = session;
        this.planner = planner;
        this.runner = runner;
    }

    static KeyAction actionOf(KeyEvent event) {
        return switch (event.kind()) {
            case CHILD_WRITTEN -> KeyAction.NO_ACTION;
            case PARENT_DELETED -> event.key().rules().onDelete();
            case PARENT_UPDATED -> event.key().rules().onUpdate();
        };
    }

    /** The events that this one's action causes join the queue. */
    void handle(KeyEvent event, TriggerQueue queue) {
        if (event.kind() == KeyEvent.Kind.CHILD_WRITTEN) {
            checkParent(event);
            return;
        }
        KeyAction action = actionOf(event);
        Kind change = switch (action) {
            case NO_ACTION, RESTRICT -> null;
            case CASCADE -> event.kind() == KeyEvent.Kind.PARENT_DELETED ? Kind.DELETE_CHILDREN : Kind.UPDATE_CHILDREN;
            case SET_NULL -> Kind.SET_NULL;
            case SET_DEFAULT -> Kind.SET_DEFAULT;
        };

        if (change != null) {
            PreparedQuery query = borrow(event.key(), change);
            runner.findsRow(query, event.values(), true, queue);
            queries.put(new Slot(event.key().oid(), change), query);
        }
        // A default may be the very key that has gone.
        if (change == null || change == Kind.SET_DEFAULT) {
            checkNoChild(event, action == KeyAction.RESTRICT);
        }
    }

    void checkExisting(ForeignKey key, TableDef table, HeapTuple row, Snapshot snapshot) {
        @Nullable Object[] values = table.read(row, table.columnNumbers(key.columns()));
        if (!Values.hasNull(values)) {
            PreparedQuery query = borrow(key, Kind.FIND_PARENT);
            query.lock(values);
            query.state().start(snapshot, null);
            if (query.root().run(found -> false) == 0) {
                throw orphan(key, table, values);
            }
            queries.put(new Slot(key.oid(), Kind.FIND_PARENT), query);
        }
    }

    /** A version that this transaction has since replaced or deleted needs no parent. */
    private void checkParent(KeyEvent event) {
        ForeignKey key = event.key();
        if (session.backend().heap().sees(event.table().relation(), event.tid(), null)
                && !findsRow(
                        key,
                        Kind.LOCK_PARENT,
                        event.values(),
                        table(key.parentOid()).isPartitioned())) {
            throw orphan(key, event.table(), event.values());
        }
    }

    private void checkNoChild(KeyEvent event, boolean restrict) {
        ForeignKey key = event.key();
        if ((restrict || !findsRow(key, Kind.LOCK_REPLACEMENT, event.values(), true))
                && findsRow(key, Kind.LOCK_CHILD, event.values(), true)) {
            String child = table(key.ownerOid()).name();
            throw ErrorFields.withDetail(
                    table(key.ownerOid())
                            .blame(
                                    nameAt(key, event.table()),
                                    Errors.error(
                                            restrict ? Errors.RESTRICT_VIOLATION : Errors.FOREIGN_KEY_VIOLATION,
                                            "update or delete on table \"%s\" violates %sforeign key constraint \"%s\" on table \"%s\"",
                                            event.table().name(),
                                            restrict ? "RESTRICT setting of " : "",
                                            nameAt(key, event.table()),
                                            child)),
                    event.table().describeKey(key.parentColumns(), event.values()) + (restrict ? " is" : " is still")
                            + " referenced from table \"" + child + "\".");
        }
    }

    /** PostgreSQL makes a numbered constraint for each partition of the parent. */
    private String nameAt(ForeignKey key, TableDef stored) {
        List<TableDef> family = session.catalog().current().family(table(key.parentOid()));
        int number = family.stream().map(TableDef::oid).toList().indexOf(stored.oid());
        return number <= 0 ? key.name() : key.name() + "_" + number;
    }

    private TuplockException orphan(ForeignKey key, TableDef child, @Nullable Object[] values) {
        return ErrorFields.withDetail(
                child.blame(
                        key.name(),
                        Errors.error(
                                Errors.FOREIGN_KEY_VIOLATION,
                                "insert or update on table \"%s\" violates foreign key constraint \"%s\"",
                                child.name(),
                                key.name())),
                child.describeKey(key.columns(), values) + " is not present in table \""
                        + table(key.parentOid()).name() + "\".");
    }

    private TableDef table(int oid) {
        return session.catalog().current().table(oid);
    }

    private boolean findsRow(ForeignKey key, Kind kind, @Nullable Object[] values, boolean seeNewRows) {
        PreparedQuery query = borrow(key, kind);
        boolean found = runner.findsRow(query, values, seeNewRows, null);
        queries.put(new Slot(key.oid(), kind), query);
        return found;
    }

    /** A plan is put back only once it has succeeded, since a trigger that it fires may need the same query. */
    private PreparedQuery borrow(ForeignKey key, Kind kind) {
        Catalog catalog = session.catalog().current();
        if (catalog != queriesOf) {
            queries.clear();
            queriesOf = catalog;
        }
        PreparedQuery kept = queries.remove(new Slot(key.oid(), kind));
        return kept != null ? kept : KeyQueries.prepare(planner, catalog, key, kind);
    }
}
