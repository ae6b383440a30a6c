package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.ObjectDefinition;
import java.util.List;

/** A trigger. One for each row of a partitioned table fires in its partitions. */
public record TriggerDef(
        int oid, int ownerOid, int functionOid, ObjectDefinition.CreateTrigger spec, List<String> path, boolean enabled)
        implements CatalogObject {
    @Override
    public String name() {
        return spec.name().text();
    }

    public TriggerDef with(int oid, int ownerOid, boolean enabled) {
        return new TriggerDef(oid, ownerOid, functionOid, spec, path, enabled);
    }
}
