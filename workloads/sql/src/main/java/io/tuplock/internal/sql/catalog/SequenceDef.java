package io.tuplock.internal.sql.catalog;

/** A sequence. If a column of a table owns it, it goes with that table. */
public record SequenceDef(int oid, String schema, String name, int ownerOid, String column, Sequence counter)
        implements CatalogObject {
    public SequenceDef ownedBy(int table, String ownerColumn) {
        return new SequenceDef(oid, schema, name, table, ownerColumn, counter);
    }
}
