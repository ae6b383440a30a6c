package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which partitions a scan must visit, as far as is known when it is planned, when it is locked, and when it is opened. */
public final class TableParts {
    final FromRow row;
    private final PlanState state;
    private final TableDef table;
    private final boolean only;
    private final LockMode lockMode;
    private final List<Restriction> restrictions = new ArrayList<>();
    private final boolean prunesWhenOpened;
    private @Nullable List<TableDef> planned;
    private List<TableDef> locked = List.of();

    /** What was left when the scan was last opened outside a recheck, or null if that is not known. */
    private @Nullable List<TableDef> lastOpened;

    /** With {@code only}, a partitioned table has no rows. */
    public TableParts(
            PlanState state, TableDef table, boolean only, FromRow row, List<Expr> conditions, LockMode lockMode) {
        this.state = state;
        this.table = table;
        this.only = only;
        this.row = row;
        this.lockMode = lockMode;
        if (state.session().settings().isOn("enable_partition_pruning")) {
            conditions.forEach(each -> restrictions.addAll(Restriction.of(each, false, row)));
        }
        prunesWhenOpened = !restrictions.equals(Restriction.known(restrictions, Expr::isKnownAtStart));
    }

    /** Those that constants leave. */
    public List<TableDef> planned() {
        if (planned == null) {
            planned = prune(Constant.class::isInstance);
        }
        return planned;
    }

    /**
     * Prunes for this execution's parameters, and locks. Pruning reads only the plan's own catalog, which may be out of
     * date: the caller checks that once the locks are held.
     */
    void lock(boolean pruneFirst) {
        locked = prune(Expr::isKnownAtStart);
        lastOpened = null;
        for (TableDef partition : pruneFirst ? locked : planned()) {
            state.lock(partition.oid(), lockMode);
        }
    }

    /** Those that the values of outer rows and of subqueries leave too. */
    List<TableDef> current() {
        if (!prunesWhenOpened) {
            return locked;
        }
        List<TableDef> left = prune(value -> true);
        left.retainAll(locked);
        if (state.inRecheck) {
            left.forEach(partition -> noteNeeded(partition.oid()));
        } else {
            lastOpened = left;
        }
        return left;
    }

    /** Asks the scan of the partition that the row is from. */
    boolean recheck(Map<Integer, RowSource> scans, BooleanSupplier accepts) {
        if (row.isNull()) {
            return false;
        }
        int oid = row.origin().tableOid();
        return Objects.requireNonNull(scans.get(oid)).recheck(() -> {
            noteNeeded(oid);
            return accepts.getAsBoolean();
        });
    }

    /**
     * In a recheck PostgreSQL 18.6 prunes by the outer values that the main plan last gave the scan, and not by those of
     * the row being rechecked. It does not prune a scan that constants have left one partition.
     */
    void noteNeeded(int partitionOid) {
        if (prunesWhenOpened
                && table.isPartitioned()
                && planned().size() > 1
                && (lastOpened == null || lastOpened.stream().noneMatch(each -> each.oid() == partitionOid))) {
            state.noteWrongPruning();
        }
    }

    void forgetPruning() {
        lastOpened = null;
    }

    private List<TableDef> prune(Predicate<Expr> isKnown) {
        if (!table.isPartitioned()) {
            return state.catalog().descendants(table);
        }
        return only
                ? new ArrayList<>()
                : PartitionPruner.prune(state.catalog(), table, Restriction.known(restrictions, isKnown));
    }
}
