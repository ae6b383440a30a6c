package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.ast.Expression;

/** A CHECK constraint, which also binds its table's partitions. */
public record Check(int oid, String name, int ownerOid, Expression condition) implements CatalogObject {}
