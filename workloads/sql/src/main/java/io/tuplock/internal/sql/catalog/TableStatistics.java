package io.tuplock.internal.sql.catalog;

import java.util.Map;

/**
 * What ANALYZE last found in a table, like its rows of pg_statistic.
 *
 * @param byTerm for each column, and each expression of an index, under the name that the planner gives it
 */
public record TableStatistics(int ownerOid, Map<String, ColumnStatistics> byTerm) implements CatalogObject {
    /** It has no OID of its own. */
    @Override
    public int oid() {
        return -ownerOid;
    }

    @Override
    public String name() {
        return "";
    }
}
