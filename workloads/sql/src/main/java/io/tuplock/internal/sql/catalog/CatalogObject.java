package io.tuplock.internal.sql.catalog;

/** Something that DDL makes. Tables and indexes share one set of names. */
public sealed interface CatalogObject permits TableDef, IndexDef, Check, ForeignKey, TableStatistics {
    int oid();

    String name();

    /** The table that this is part of, or for a partition its parent; 0 if none. */
    int ownerOid();
}
