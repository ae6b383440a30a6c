package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Partitions;
import io.tuplock.internal.sql.catalog.Table;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the partitions that a scan must visit, in order. */
final class PartitionPruner {
    private final Catalog catalog;
    private final Table root;
    private final List<Restriction> restrictions;
    private final List<Table> survivors = new ArrayList<>();

    private PartitionPruner(Catalog catalog, Table root, List<Restriction> restrictions) {
        this.catalog = catalog;
        this.root = root;
        this.restrictions = restrictions;
    }

    /** The tables below the root that the restrictions leave, each partitioned one before its own partitions. */
    static List<Table> prune(Catalog catalog, Table root, List<Restriction> restrictions) {
        PartitionPruner pruner = new PartitionPruner(catalog, root, restrictions);
        pruner.descend(root);
        return pruner.survivors;
    }

    private void descend(Table parent) {
        for (Table child : candidates(catalog.partitions(parent))) {
            survivors.add(child);
            if (child.isPartitioned()) {
                descend(child);
            }
        }
    }

    private List<Table> candidates(Partitions partitions) {
        List<String> columns = partitions.columns();
        @Nullable Object[] key = new Object[columns.size()];
        for (int i = 0; i < key.length; i++) {
            Restriction equality = Restriction.equalityOn(root.columnNumber(columns.get(i)), restrictions);
            if (equality == null || (equality.anyOf() && key.length > 1)) {
                return byFirstColumn(partitions);
            }
            if (equality.anyOf()) {
                return byList(partitions, equality.values());
            }
            key[i] = equality.value().value();
        }
        Table only = Values.hasNull(key) ? null : partitions.route(key);
        return only == null ? List.of() : List.of(only);
    }

    private static List<Table> byList(Partitions partitions, List<Object> values) {
        Set<Integer> oids = values.stream()
                .flatMap(value -> Stream.ofNullable(partitions.route(new Object[] {value})))
                .map(Table::oid)
                .collect(Collectors.toSet());
        return partitions.all().stream()
                .filter(child -> oids.contains(child.oid()))
                .toList();
    }

    private List<Table> byFirstColumn(Partitions partitions) {
        int column = root.columnNumber(partitions.columns().get(0));
        List<Table> left = new ArrayList<>(partitions.all());
        for (Restriction each : restrictions) {
            if (each.column() == column) {
                List<Object> values = each.values();
                left.removeIf(
                        child -> values.stream().noneMatch(value -> partitions.mayHold(child, each.kind(), value)));
            }
        }
        return left;
    }
}
