package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.ResultColumn;
import java.util.List;
import java.util.Set;

/**
 * A view. Its query is analysed afresh in each statement that reads it.
 *
 * @param path the search path when it was made
 * @param uses the OIDs of what its query names
 */
public record ViewDef(
        int oid,
        String schema,
        String name,
        Query query,
        List<ResultColumn> columns,
        List<String> path,
        Set<Integer> uses)
        implements CatalogObject {}
