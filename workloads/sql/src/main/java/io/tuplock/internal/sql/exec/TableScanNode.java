package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.table.IndexScan;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table, or of its partitions, that satisfy a WHERE clause. */
public final class TableScanNode implements RowSource, TupleFilter {
    final PlanState state;
    final FromRow row;
    final Recheck recheck;

    private final TableDef table;
    private final LockMode lockMode;
    private final List<Restriction> restrictions = new ArrayList<>();
    private final List<Restriction> indexable;
    private final List<Restriction> prunable;
    private final Expr gate;
    private final Expr condition;
    private final @Nullable IntegerKeyFilter keyFilter;
    private final Map<Integer, LeafScan> leaves = new HashMap<>();

    private List<TableDef> partitions = List.of();
    private @Nullable List<TableDef> planned;
    private LeafScan leaf;
    private @Nullable SeqScan seqScan;
    private @Nullable IndexScan indexScan;
    private @Nullable TupleBuilder probeBuilder;

    /** The table is locked already. With {@code only}, a partitioned table has no rows. */
    public TableScanNode(PlanState state, TableDef table, boolean only, FromRow row, Expr where, LockMode lockMode) {
        this.state = state;
        this.table = table;
        this.row = row;
        this.lockMode = lockMode;
        List<Expr> once = new ArrayList<>();
        List<Expr> perRow = new ArrayList<>();
        for (Expr conjunct : Junction.conjuncts(where)) {
            (conjunct.isFixedFor(row) ? once : perRow).add(conjunct);
            Restriction restriction = Restriction.of(conjunct, row);
            if (restriction != null) {
                restrictions.add(restriction);
            }
        }
        // PostgreSQL tests the cheapest condition first, and among equals its equalities last.
        perRow.sort(Comparator.comparingInt(Expr::cost).thenComparing(TableScanNode::isEquality));
        gate = Junction.allOf(once);
        condition = Junction.allOf(perRow);
        recheck = new Recheck(row, perRow);
        Settings settings = state.session().settings();
        indexable = settings.isOn("enable_indexscan") || settings.isOn("enable_bitmapscan") ? restrictions : List.of();
        prunable = table.isPartitioned() && settings.isOn("enable_partition_pruning")
                ? restrictions.stream()
                        .filter(each -> each.value().isKnownAtStart())
                        .toList()
                : List.of();
        keyFilter = IntegerKeyFilter.find(table, restrictions, this, where);
        leaf = leafFor(table);
        state.addScan(this, table.isPartitioned() && !only);
    }

    private static boolean isEquality(Expr conjunct) {
        return conjunct instanceof CompareExpr test && test.kind() == CompareExpr.Kind.EQUAL && !test.isVolatile();
    }

    /** The table that a row of this scan is stored in. */
    TableDef tableOf(FromRow.Origin origin) {
        return table.isPartitioned() ? state.catalog().table(origin.tableOid()) : table;
    }

    /**
     * Prunes for this execution's parameters, and locks. Pruning reads only the plan's own catalog, which may be out of
     * date: the caller checks that once the locks are held.
     */
    void lockPartitions(boolean pruneFirst) {
        partitions = PartitionPruner.prune(state.catalog(), table, prunable);
        for (TableDef partition : pruneFirst ? partitions : withoutParameters()) {
            state.lock(partition.oid(), lockMode);
        }
    }

    private List<TableDef> withoutParameters() {
        if (planned == null) {
            List<Restriction> constant = prunable.stream()
                    .filter(each -> each.value() instanceof Constant)
                    .toList();
            planned = PartitionPruner.prune(state.catalog(), table, constant);
        }
        return planned;
    }

    String describe() {
        return leafFor(table).describe() + (table.isPartitioned() ? ", in each partition that pruning leaves" : "");
    }

    @Override
    public boolean run(BooleanSupplier next) {
        if (!gate.holds()) {
            return true;
        }
        if (!table.isPartitioned()) {
            return leaf.run(this, next);
        }
        for (TableDef partition : partitions) {
            if (!partition.isPartitioned()) {
                leaf = leafFor(partition);
                if (!leaf.run(this, next)) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public boolean test(HeapTuple tuple) {
        row.set(tuple, leaf.origin);
        return condition.holds();
    }

    private LeafScan leafFor(TableDef stored) {
        return leaves.computeIfAbsent(stored.oid(), oid -> new LeafScan(state.catalog(), stored, table, indexable));
    }

    TupleFilter filterFor(FromRow.Origin origin) {
        return keyFilter == null ? this : keyFilter.prepare(origin);
    }

    SeqScan seqScan() {
        if (seqScan == null) {
            seqScan = new SeqScan(state.heap());
        }
        return seqScan;
    }

    IndexScan indexScan() {
        if (indexScan == null) {
            indexScan = new IndexScan(state.heap());
        }
        return indexScan;
    }

    TupleBuilder probeBuilder() {
        if (probeBuilder == null) {
            probeBuilder = new TupleBuilder();
        }
        return probeBuilder;
    }
}
