package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.Partitions;
import io.tuplock.internal.sql.catalog.TableDef;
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
        for (TableDef child : candidates(catalog.partitions(parent))) {
            survivors.add(child);
            if (child.isPartitioned()) {
                descend(child);
            }
        }
    }

    private List<TableDef> candidates(Partitions partitions) {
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
        TableDef only = Values.hasNull(key) ? null : partitions.route(key);
        return only == null ? List.of() : List.of(only);
    }

    private static List<TableDef> byList(Partitions partitions, List<Object> values) {
        Set<Integer> oids = values.stream()
                .flatMap(value -> Stream.ofNullable(partitions.route(new Object[] {value})))
                .map(TableDef::oid)
                .collect(Collectors.toSet());
        return partitions.all().stream()
                .filter(child -> oids.contains(child.oid()))
                .toList();
    }

    private List<TableDef> byFirstColumn(Partitions partitions) {
        int column = root.columnNumber(partitions.columns().get(0));
        List<TableDef> left = new ArrayList<>(partitions.all());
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
