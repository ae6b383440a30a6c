package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.Bound;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Partitions;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.CompareExpr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the partitions that a scan must visit, in order. */
final class PartitionPruner {
    private final Catalog catalog;
    private final TableDef root;
    private final List<Restriction> restrictions;
    private final List<TableDef> survivors = new ArrayList<>();

    private PartitionPruner(Catalog catalog, TableDef root, List<Restriction> restrictions) {
        this.catalog = catalog;
        this.root = root;
        this.restrictions = restrictions;
    }

    /** The tables below the root that the restrictions leave, each partitioned one before its own partitions. */
    static List<TableDef> prune(Catalog catalog, TableDef root, List<Restriction> restrictions) {
        PartitionPruner pruner = new PartitionPruner(catalog, root, restrictions);
        pruner.descend(root);
        return pruner.survivors;
    }

    private void descend(TableDef parent) {
        for (TableDef child : candidates(catalog.partitions(parent), restrictions)) {
            survivors.add(child);
            if (child.isPartitioned()) {
                descend(child);
            }
        }
    }

    private List<TableDef> candidates(Partitions partitions, List<Restriction> given) {
        List<TableDef> left = byKey(partitions, given);
        for (Restriction each : given) {
            if (each instanceof Restriction.Alternatives or) {
                Set<Integer> oids = new HashSet<>();
                or.arms().forEach(arm -> candidates(partitions, arm).forEach(child -> oids.add(child.oid())));
                left = left.stream().filter(child -> oids.contains(child.oid())).toList();
            }
        }
        return left;
    }

    /** Looks the key up if all its columns are fixed. */
    private List<TableDef> byKey(Partitions partitions, List<Restriction> given) {
        List<String> columns = partitions.columns();
        @Nullable Object[] key = new Object[columns.size()];
        for (int i = 0; i < key.length; i++) {
            int column = root.columnNumber(columns.get(i));
            Restriction.Comparing equality = equalityOn(column, given);
            if (equality != null && !equality.isList()) {
                key[i] = equality.value().value();
                if (key[i] == null) {
                    return List.of();
                }
            } else if (equality != null && key.length == 1) {
                return byList(partitions, equality.values(), comparisons(column, given));
            } else if (!given.contains(new Restriction.Nullness(column, true))) {
                return byFirstColumn(partitions, given);
            }
        }
        return Stream.ofNullable(partitions.route(key)).toList();
    }

    private static List<Restriction.Comparing> comparisons(int column, List<Restriction> given) {
        List<Restriction.Comparing> found = new ArrayList<>();
        for (Restriction each : given) {
            if (each instanceof Restriction.Comparing test && test.column() == column) {
                found.add(test);
            }
        }
        return found;
    }

    /** The best equality on a column: with one value if there is such a one, else with a list. */
    private static Restriction.@Nullable Comparing equalityOn(int column, List<Restriction> given) {
        Restriction.Comparing best = null;
        for (Restriction.Comparing each : comparisons(column, given)) {
            if (each.kind() == CompareExpr.Kind.EQUAL && (best == null || best.isList())) {
                best = each;
            }
        }
        return best;
    }

    private static List<TableDef> byList(
            Partitions partitions, List<Object> values, List<Restriction.Comparing> tests) {
        Set<Integer> oids = values.stream()
                .flatMap(value -> Stream.ofNullable(partitions.route(new Object[] {value})))
                .map(TableDef::oid)
                .collect(Collectors.toSet());
        Predicate<Bound> passes = passing(
                partitions,
                tests.stream()
                        .filter(test -> test.kind() != CompareExpr.Kind.EQUAL)
                        .toList());
        return partitions.all().stream()
                .filter(child -> oids.contains(child.oid())
                        && (child.bound() instanceof Bound.Default
                                || partitions.piecesOf(child).stream().anyMatch(passes)))
                .toList();
    }

    private List<TableDef> byFirstColumn(Partitions partitions, List<Restriction> given) {
        int column = root.columnNumber(partitions.columns().get(0));
        List<Restriction.Comparing> tests = comparisons(column, given);
        if (tests.isEmpty() && !given.contains(new Restriction.Nullness(column, false))) {
            return partitions.all();
        }
        Predicate<Bound> passes = passing(partitions, tests);
        return partitions.all().stream()
                .filter(child -> (tests.stream().allMatch(test -> test.kind() == CompareExpr.Kind.NOT_EQUAL)
                                && child.bound() instanceof Bound.Default)
                        || partitions.piecesOf(child).stream().anyMatch(passes))
                .toList();
    }

    private static Predicate<Bound> passing(Partitions partitions, List<Restriction.Comparing> tests) {
        Predicate<Bound> passes = piece -> true;
        for (Restriction.Comparing test : tests) {
            List<Object> values = test.values();
            boolean needsAll = test.isList() && test.kind() == CompareExpr.Kind.NOT_EQUAL;
            passes = passes.and(piece -> {
                Predicate<Object> holds = value -> partitions.mayHold(piece, test.kind(), value);
                return needsAll
                        ? values.stream().allMatch(holds)
                        : values.stream().anyMatch(holds);
            });
        }
        return passes;
    }
}
