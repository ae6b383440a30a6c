package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.AccessPath;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.catalog.Bound;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.exec.MergeAppend;
import io.tuplock.internal.sql.exec.PartsScan;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The paths that read a table's partitions, or the table and its heirs. */
final class PartPaths {
    private final Optimizer optimizer;
    private final TableEntry entry;
    private final List<Expr> conditions;
    private final List<TableDef> leaves;

    PartPaths(TableEntry entry, List<Expr> conditions) {
        this.optimizer = entry.optimizer;
        this.entry = entry;
        this.conditions = conditions;
        this.leaves = entry.parts(conditions).planned().stream()
                .filter(each -> !each.isPartitioned())
                .toList();
    }

    boolean anyCandidate(double loops, Predicate<AccessPath> test) {
        return leaves.stream()
                .anyMatch(leaf -> entry.candidates(leaf, conditions, List.of(), loops).stream()
                        .anyMatch(test));
    }

    /** One after another, each by its cheapest path. */
    Path appended(double wanted, double loops) {
        List<Path> chosen = leaves.stream()
                .map(leaf -> Optimizer.cheapest(entry.paths(leaf, conditions, List.of(), loops), wanted))
                .toList();
        return Path.append(chosen, () -> new PartsScan(optimizer.state, entry.parts(conditions), build(chosen), false));
    }

    /** Each in this order, if an index gives it for any. The others are sorted. */
    Optional<Path> inOrder(List<OrderKey> order) {
        List<Path> chosen = new ArrayList<>();
        boolean anyIndex = false;
        for (TableDef leaf : leaves) {
            List<Path> all = entry.paths(leaf, conditions, order, 1);
            List<Path> ordered = all.stream()
                    .filter(path -> path.order().size() == order.size())
                    .toList();
            anyIndex |= !ordered.isEmpty();
            chosen.add(ordered.isEmpty() ? sorted(Optimizer.cheapest(all, 0), order) : Optimizer.cheapest(ordered, 1));
        }
        if (!anyIndex) {
            return Optional.empty();
        } else if (leaves.size() == 1 || followsBounds(order.get(0))) {
            boolean backward = order.get(0).descending();
            return Optional.of(Path.append(
                            chosen,
                            () -> new PartsScan(optimizer.state, entry.parts(conditions), build(chosen), backward))
                    .inOrder(order));
        }
        return Optional.of(Path.merge(
                chosen,
                order,
                () -> MergeAppend.ofParts(optimizer.state, entry.parts(conditions), build(chosen), order)));
    }

    /** Whether each partition's rows all come before the next one's. */
    private boolean followsBounds(OrderKey first) {
        TableDef table = entry.table;
        TableDef.PartitionKey key = table.partitionKey();
        return key != null
                && key.columns().size() == 1
                && first.value() instanceof ColumnValue column
                && column.column() == table.columnNumber(key.columns().get(0))
                && leaves.stream()
                        .allMatch(leaf -> leaf.ownerOid() == table.oid() && leaf.bound() instanceof Bound.Range);
    }

    private Path sorted(Path path, List<OrderKey> order) {
        Rel leaf = new Rel(0, 0, entry.rows(), new Equivalences(), false);
        leaf.reads(conditions);
        return BlockPlanner.sorted(optimizer, leaf, path, order, path.rows());
    }

    private Map<Integer, RowSource> build(List<Path> paths) {
        Map<Integer, RowSource> scans = new LinkedHashMap<>();
        for (int i = 0; i < paths.size(); i++) {
            scans.put(leaves.get(i).oid(), paths.get(i).build());
        }
        return scans;
    }
}
