package io.tuplock.internal.sql.catalog;

/** A schema that was made by CREATE SCHEMA. {@code public} needs none. */
public record SchemaDef(int oid, String name) implements CatalogObject {}
