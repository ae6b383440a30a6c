package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.type.SqlType;

/** An enum or a composite type. */
public record TypeDef(int oid, String schema, String name, SqlType type) implements CatalogObject {}
