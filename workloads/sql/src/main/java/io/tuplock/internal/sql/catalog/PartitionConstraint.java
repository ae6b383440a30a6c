package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.tuple.HeapTuple;
import java.util.ArrayList;
import java.util.List;

/** Tells whether a row belongs in one partition, by routing its key at each level above. */
public final class PartitionConstraint {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Level(Partitions partitions, int[] keyColumns, int childOid) {}

    private final TableDef table;
    private final List<Level> levels = new ArrayList<>();

    public PartitionConstraint(Catalog catalog, TableDef table) {
        this.table = table;
        List<TableDef> lineage = catalog.lineage(table);
        for (int i = 1; i < lineage.size(); i++) {
            Partitions partitions = catalog.partitions(lineage.get(i));
            levels.add(new Level(
                    partitions,
                    table.columnNumbers(partitions.columns()),
                    lineage.get(i - 1).oid()));
        }
    }

    /** The tuple is laid out as the table's own are. */
    public boolean admits(HeapTuple tuple) {
        for (int i = 0; i < levels.size(); i++) {
            Level level = levels.get(i);
            TableDef routed = level.partitions.route(table.read(tuple, level.keyColumns));
            if (routed == null || routed.oid() != level.childOid) {
                return false;
            }
        }
        return true;
    }
}
