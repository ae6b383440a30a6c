package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.AccessPath;
import io.tuplock.internal.sql.access.AccessPaths;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.exec.TableParts;
import io.tuplock.internal.sql.exec.TableScanNode;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table, with its partitions unless ONLY was written. It is locked already. */
public final class TableEntry extends RangeEntry {

    final TableDef table;
    final FromRow row;
    private final boolean only;
    private final LockMode lockMode;
    private final Catalog catalog;
    private final Map<Integer, AccessPaths> access = new HashMap<>();
    private @Nullable Set<Integer> columnsRead;

    public TableEntry(Optimizer optimizer, TableDef table, boolean only, FromRow row, LockMode lockMode) {
        super(optimizer, List.of(row), List.of());
        this.table = table;
        this.only = only;
        this.row = row;
        this.lockMode = lockMode;
        this.catalog = optimizer.state.catalog();
    }

    boolean hasParts() {
        return table.isPartitioned()
                || (!only && !optimizer.state.catalog().heirsOf(table).isEmpty());
    }

    @Override
    List<Path> paths(Request request) {
        if (lockMode == LockMode.ACCESS_SHARE) {
            BitSet columns =
                    Exprs.columnsIn(request.uses().get(), row, table.columns().size() + 1);
            columnsRead = columns.get(table.columns().size())
                    ? null
                    : columns.stream().boxed().collect(Collectors.toSet());
        }
        List<Expr> conditions = request.conditions();
        List<Path> paths = new ArrayList<>();
        if (hasParts()) {
            PartPaths parts = new PartPaths(this, conditions);
            paths.add(parts.appended(request.wanted(), 1));
            request.orders().forEach(order -> parts.inOrder(order).ifPresent(paths::add));
        } else if (request.orders().isEmpty()) {
            return paths(table, conditions, List.of(), 1);
        } else {
            request.orders().forEach(order -> paths.addAll(paths(table, conditions, order, 1)));
        }
        return paths;
    }

    /** The paths to one stored table. Each says how much of the order it gives. */
    List<Path> paths(TableDef stored, List<Expr> conditions, List<OrderKey> order, double loops) {
        List<Path> paths = new ArrayList<>();
        List<AccessPath> candidates = candidates(stored, conditions, order, loops);
        double least =
                candidates.stream().mapToDouble(AccessPath::totalCost).min().orElseThrow();
        for (AccessPath scan : candidates) {
            Path path = path(scan, conditions).inOrder(order.subList(0, scan.orderedKeys()));
            boolean wins = scan.costOnceCounted() < least && least < scan.totalCost();
            paths.add(path.with(path.footprint().winningOnceCounted(wins)));
        }
        return paths;
    }

    /** The scans that look the values of other rows up in an index, and test all these conditions themselves. */
    List<Path> lookups(List<Expr> own, List<Expr> joining, double loops) {
        List<Expr> conditions = Stream.concat(own.stream(), joining.stream()).toList();
        Predicate<AccessPath> looksUp = path -> !Collections.disjoint(path.indexConditions(), joining);
        if (hasParts()) {
            PartPaths parts = new PartPaths(this, conditions);
            return parts.anyCandidate(loops, looksUp) ? List.of(parts.appended(0, loops)) : List.of();
        }
        return candidates(table, conditions, List.of(), loops).stream()
                .filter(looksUp)
                .map(path -> path(path, conditions))
                .toList();
    }

    List<AccessPath> candidates(TableDef stored, List<Expr> conditions, List<OrderKey> order, double loops) {
        AccessPaths paths = access.computeIfAbsent(
                stored.oid(),
                oid -> new AccessPaths(catalog, optimizer.state.session().settings(), stored, table, row));
        return (columnsRead == null ? paths : paths.reading(columnsRead)).candidates(conditions, order, loops);
    }

    private Path path(AccessPath path, List<Expr> conditions) {
        LockFootprint footprint =
                LockFootprint.visiting(path.visitOrder().isEmpty() ? "" : optimizer.label(this) + path.visitOrder());
        return Path.of(
                path.rows(),
                new PathCost(path.startupCost(), path.totalCost(), path.disabled()),
                footprint.testing(conditions),
                () -> new TableScanNode(optimizer.state, row, conditions, path, lockMode != LockMode.ACCESS_SHARE));
    }

    TableParts parts(List<Expr> conditions) {
        return new TableParts(optimizer.state, table, only, row, conditions, lockMode);
    }

    @Override
    double tuples() {
        return optimizer.estimates.tuples(table);
    }

    boolean isAnalyzed() {
        return optimizer.estimates.isAnalyzed(table);
    }

    @Override
    Distinct distinct(int column) {
        if (table.isPartitioned() && isUniqueIn(Set.of(column))) {
            return Distinct.exactly(PathCost.rows(tuples()));
        }
        double count = optimizer.estimates.distinct(table, column);
        return new Distinct(
                count,
                count == Distinct.DEFAULT && (hasParts() || !isAnalyzed()) && !isUniqueIn(Set.of(column)),
                optimizer.estimates.statistics(table, column));
    }

    @Override
    boolean isUniqueIn(Set<Integer> columns) {
        if (columns.isEmpty() || (hasParts() && !table.isPartitioned())) {
            return false; // An index does not cover a table's heirs.
        }
        for (IndexDef index : catalog.indexesOf(table)) {
            List<String> key = index.spec().columns();
            if (index.spec().kind().isUnique()
                    && !key.isEmpty()
                    && key.stream().allMatch(name -> columns.contains(table.columnNumber(name)))) {
                return true;
            }
        }
        return false;
    }
}
