package io.tuplock.internal.sql.catalog;

import org.jspecify.annotations.Nullable;

/** Something that DDL makes. In a schema, tables, indexes, sequences and views share one set of names. */
public sealed interface CatalogObject
        permits TableDef,
                IndexDef,
                Check,
                ForeignKey,
                SchemaDef,
                TypeDef,
                SequenceDef,
                ViewDef,
                RoutineDef,
                TriggerDef,
                TableStatistics {
    int oid();

    String name();

    /** Null for a schema, and for what is always a part of a table. */
    default @Nullable String schema() {
        return null;
    }

    /** The table that this is part of, or for a partition its parent; 0 if none. */
    default int ownerOid() {
        return 0;
    }
}
