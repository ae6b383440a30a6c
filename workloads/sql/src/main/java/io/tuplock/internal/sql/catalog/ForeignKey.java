package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Definition;
import java.util.List;

/**
 * A foreign key from its owner to a parent, which also binds the partitions of both.
 *
 * @param indexOid the parent's unique index that it depends on
 */
public record ForeignKey(
        int oid,
        String name,
        int ownerOid,
        List<String> columns,
        int parentOid,
        List<String> parentColumns,
        int indexOid,
        Definition.KeyRules rules)
        implements CatalogObject {

    public ForeignKey copyFor(int oid, int ownerOid) {
        return new ForeignKey(oid, name, ownerOid, columns, parentOid, parentColumns, indexOid, rules);
    }
}
