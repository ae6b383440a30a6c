package io.tuplock.internal.sql.exec;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.type.Datums;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.table.TableScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleDesc;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** How a scan reads one table that has storage: through an index whose every column is given, or page by page. */
final class LeafScan {
    final TableDef table;
    final FromRow.Origin origin;

    private final @Nullable IndexDef index;
    private final List<Restriction> key;
    private final IndexTuple probeKey = new IndexTuple();
    private final KeyRange range = new KeyRange();

    LeafScan(Catalog catalog, TableDef table, TableDef named, List<Restriction> restrictions) {
        this.table = table;
        this.origin = table.seenAs(named);
        IndexDef best = null;
        List<Restriction> bestKey = List.of();
        for (IndexDef candidate : catalog.indexesOf(table)) {
            List<Restriction> given = keyFor(candidate, named, restrictions);
            if (!given.isEmpty() && (best == null || merit(candidate, given) > merit(best, bestKey))) {
                best = candidate;
                bestKey = given;
            }
        }
        index = best;
        key = bestKey;
    }

    /** One equality for each column of the index, of which at most one is a list; or none. */
    private static List<Restriction> keyFor(IndexDef index, TableDef named, List<Restriction> restrictions) {
        List<Restriction> key = new ArrayList<>();
        for (String column : index.spec().columns()) {
            Restriction equality = Restriction.equalityOn(named.columnNumber(column), restrictions);
            if (equality == null || (equality.anyOf() && hasList(key))) {
                return List.of();
            }
            key.add(equality);
        }
        return key;
    }

    private static int merit(IndexDef index, List<Restriction> key) {
        return (index.spec().kind().isUnique() ? 2 * TupleDesc.MAX_COLUMNS : 0)
                + 2 * key.size()
                - (hasList(key) ? 1 : 0);
    }

    private static boolean hasList(List<Restriction> key) {
        for (int i = 0; i < key.size(); i++) {
            if (key.get(i).anyOf()) {
                return true;
            }
        }
        return false;
    }

    String describe() {
        return (index == null ? "Seq Scan" : "Index Scan using " + index.name()) + " on " + table.name();
    }

    boolean run(TableScanNode node, BooleanSupplier next) {
        Snapshot snapshot = node.state.snapshot();
        if (index == null) {
            return drain(node.seqScan().open(table.relation(), snapshot, node.filterFor(origin)), node.row, next);
        }
        if (hasList(key)) {
            return runForEachKey(node, index.index(), next);
        }
        KeyRange probe = probe(node.probeBuilder(), null);
        return drain(
                node.indexScan().open(table.relation(), index.index(), probe, false, snapshot, node), node.row, next);
    }

    private boolean drain(TableScan scan, FromRow row, BooleanSupplier next) {
        while (scan.next()) {
            row.set(scan.tuple(), origin);
            if (!next.getAsBoolean()) {
                scan.close();
                return false;
            }
        }
        return true;
    }

    /** Looks up every key first and then visits the rows in heap order, as a bitmap scan does. */
    private boolean runForEachKey(TableScanNode node, Index chosen, BooleanSupplier next) {
        Map<Long, HeapTuple> found = new TreeMap<>();
        for (Object item :
                key.stream().filter(Restriction::anyOf).findAny().orElseThrow().values()) {
            KeyRange probe = probe(node.probeBuilder(), item);
            TableScan scan = node.indexScan()
                    .open(table.relation(), chosen, probe, false, node.state.snapshot(), TupleFilter.ALL);
            while (scan.next()) {
                HeldRows.check(found.size());
                found.put(scan.tuple().tid(), scan.tuple().copy());
            }
        }
        for (HeapTuple tuple : found.values()) {
            if (node.test(tuple) && !next.getAsBoolean()) {
                return false;
            }
        }
        return true;
    }

    /** An integer too wide for its column is cut down, and the row that this finds then fails the condition. */
    private KeyRange probe(TupleBuilder builder, @Nullable Object listItem) {
        builder.reset(table.relation().desc());
        for (int i = 0; i < key.size(); i++) {
            Restriction part = key.get(i);
            int column = origin.columns()[part.column()];
            SqlType type = table.columns().get(column).type();
            Object value = part.anyOf() ? listItem : part.value().value();
            if (value != null && type.id().isInteger()) {
                builder.setFixed(column, ((Number) value).longValue());
            } else {
                Datums.write(type, builder, column, value);
            }
        }
        Objects.requireNonNull(index).index().key().form(builder.form(null), probeKey);
        return probeKey.hasNull() ? range.none() : range.startingWith(probeKey);
    }
}
