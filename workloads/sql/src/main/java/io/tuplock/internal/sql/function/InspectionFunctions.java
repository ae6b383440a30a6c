package io.tuplock.internal.sql.function;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.multixact.MemberStatus;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.BufferAccess;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.SequenceDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.ViewDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.RegClass;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TmResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looking inside tables: pageinspect, pgrowlocks, and as much of pg_class as clients ask for. */
final class InspectionFunctions {
    private static final List<String> MODE_LABELS =
            List.of("For Key Share", "For Share", "For No Key Update", "For Update", "No Key Update", "Update");

    private InspectionFunctions() {}

    static void addTo(Functions functions) {
        functions.leaveOut("pg_relation_size", SqlType.REGCLASS, SqlType.TEXT);
        functions.leaveOut("get_raw_page", SqlType.TEXT, SqlType.TEXT, SqlType.INT8);
        List<SqlType> text = List.of(SqlType.TEXT);
        List<SqlType> page = List.of(SqlType.BYTEA);
        functions.add(SqlFunction.of(
                "get_raw_page",
                List.of(SqlType.TEXT, SqlType.INT8),
                SqlType.BYTEA,
                (session, a) -> inspect(session, (String) a[0], table -> rawPage(session, table, (Long) a[1]))));
        functions.add(new TableFunction(
                "heap_page_items",
                page,
                TableFunction.columns("lp int2, lp_off int2, lp_flags int2, lp_len int2, t_xmin xid, t_xmax xid,"
                        + " t_field3 int4, t_ctid tid, t_infomask2 int4, t_infomask int4, t_hoff int2, t_bits text,"
                        + " t_oid oid, t_data bytea"),
                (session, a, rows) -> new RawPage((byte[]) a[0]).items(rows)));
        functions.add(new TableFunction(
                "page_header",
                page,
                TableFunction.columns("lsn text, checksum int2, flags int2, lower int4, upper int4, special int4,"
                        + " pagesize int4, version int2, prune_xid xid"),
                TableFunction.listing((session, a) -> Collections.singletonList(new RawPage((byte[]) a[0]).header()))));
        functions.add(new TableFunction(
                "pgrowlocks",
                text,
                TableFunction.columns("locked_row tid, locker xid, multi bool, xids _xid, modes _text, pids _int4"),
                TableFunction.listing(
                        (session, a) -> inspect(session, (String) a[0], table -> rowLocks(session, table)))));
        functions.add(SqlFunction.of(
                "pg_relation_size",
                List.of(SqlType.REGCLASS),
                SqlType.INT8,
                (session, a) -> inspect(session, ((RegClass) a[0]).name(), table -> size(session, table))));
        functions.add(new TableFunction(
                "pg_class",
                List.of(),
                List.of(
                        new ResultColumn("oid", SqlType.OID),
                        new ResultColumn("relname", SqlType.NAME),
                        new ResultColumn("relkind", SqlType.CHAR)),
                (session, a, rows) -> relations(session.catalog().current(), rows)));
    }

    /** Unlike a query, these functions give up their table lock when they return, unless it was held before. */
    private static <T> T inspect(CallContext session, String name, Function<TableDef, T> look) {
        int locksBefore = session.backend().locker().heldCount(LockKind.RELATION);
        TableDef table = open(session, name);
        T seen = look.apply(table);
        if (session.backend().locker().heldCount(LockKind.RELATION) > locksBefore) {
            session.backend().unlockTable(table.oid(), LockMode.ACCESS_SHARE);
        }
        return seen;
    }

    private static long size(CallContext session, TableDef table) {
        return table.isPartitioned()
                ? 0
                : (long) Page.SIZE
                        * table.relation().pageCount(session.backend().proc());
    }

    private static TableDef open(CallContext session, String name) {
        Catalog catalog = session.catalog().current();
        if (!(catalog.object((int) catalog.regClass(name).oid()).orElse(null) instanceof TableDef table)) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "inspecting index %s is not supported", name);
        }
        return session.catalog().lock(table.qualifiedName(), LockMode.ACCESS_SHARE);
    }

    private static Relation storage(TableDef table, String ifPartitioned) {
        if (table.isPartitioned()) {
            throw Errors.error(Errors.WRONG_OBJECT_TYPE, ifPartitioned, table.name());
        }
        return table.relation();
    }

    /** Copies a page, setting no hint and pruning nothing. */
    private static byte[] rawPage(CallContext session, TableDef table, long block) {
        if (block < 0) {
            throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "invalid block number");
        }
        Relation relation = storage(table, "cannot get raw page from relation \"%s\"");
        if (block >= relation.pageCount(session.backend().proc())) {
            throw Errors.error(
                    Errors.INVALID_PARAMETER_VALUE,
                    "block number %s is out of range for relation \"%s\"",
                    block,
                    relation.name());
        }
        BufferAccess buffers = session.backend().heap().buffers();
        Buffer buffer = buffers.pin(relation.buffer((int) block));
        buffers.lockSharedUncounted(buffer);
        byte[] copy = buffer.page().image();
        buffers.unlockAndUnpin(buffer);
        return copy;
    }

    private static List<@Nullable Object[]> rowLocks(CallContext session, TableDef table) {
        Relation relation = storage(table, "\"%s\" is a partitioned table");
        HeapSession heap = session.backend().heap();
        List<@Nullable Object[]> found = new ArrayList<>();
        SeqScan scan = new SeqScan(heap).open(relation, session.snapshot(), TupleFilter.ALL);
        while (scan.next()) {
            HeapTuple tuple = scan.tuple();
            Buffer buffer = relation.buffer(Tid.block(tuple.tid()));
            heap.buffers().lockSharedUncounted(buffer);
            TmResult state = heap.visibility().update(tuple, session.snapshot().commandId());
            HeapTuple held = state == TmResult.BEING_MODIFIED ? tuple.copy() : null;
            heap.buffers().unlock(buffer);
            if (held != null) {
                found.add(holders(session.backend(), held));
            }
        }
        return found;
    }

    private static @Nullable Object[] holders(Backend backend, HeapTuple tuple) {
        Members members = new Members();
        if (tuple.xmaxIsMulti()) {
            backend.heap().multiXacts().read(tuple.rawXmax(), members);
        } else {
            members.add(tuple.rawXmax(), MemberStatus.of(Infomask.lockMode(tuple.bits()), tuple.hasUpdater()));
        }
        List<Long> xids = new ArrayList<>();
        List<String> modes = new ArrayList<>();
        List<Integer> pids = new ArrayList<>();
        for (int i = 0; i < members.size(); i++) {
            xids.add(Integer.toUnsignedLong(members.xid(i)));
            modes.add(MODE_LABELS.get(members.status(i).ordinal()));
            pids.add(pidOf(backend, members.xid(i)));
        }
        return new Object[] {
            tuple.tid(), Integer.toUnsignedLong(tuple.rawXmax()), tuple.xmaxIsMulti(), xids, modes, pids
        };
    }

    /** As in PostgreSQL, a subtransaction's xid and one that has ended give 0. Another backend's is read unlatched. */
    private static int pidOf(Backend backend, int xid) {
        return backend.engine().backends().stream()
                .filter(other -> other.heap().transaction().topXid() == xid)
                .mapToInt(Backend::pid)
                .findFirst()
                .orElse(0);
    }

    private static void relations(Catalog catalog, Predicate<@Nullable Object[]> rows) {
        for (CatalogObject object : catalog.objects()) {
            String kind = object instanceof TableDef table
                    ? (table.isPartitioned() ? "p" : "r")
                    : object instanceof IndexDef index
                            ? (index.storage() == null ? "I" : "i")
                            : object instanceof SequenceDef ? "S" : object instanceof ViewDef ? "v" : null;
            if (kind != null && !rows.test(new Object[] {Integer.toUnsignedLong(object.oid()), object.name(), kind})) {
                return;
            }
        }
    }
}
