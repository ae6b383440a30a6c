package io.tuplock.internal.sql.ast;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that changes the catalog. */
public sealed interface Definition extends Stmt
        permits ObjectDefinition,
                Definition.CreateTable,
                Definition.CreateTableAs,
                Definition.CreateIndex,
                Definition.CreateExtension,
                Definition.Drop,
                Definition.Truncate,
                Definition.AlterTable {
    enum Identity {
        NONE,
        BY_DEFAULT,
        ALWAYS
    }

    /** A column, which in a partition has no type. Its keys, checks and references join the table's constraints. */
    record ColumnDefinition(
            Name name,
            @Nullable TypeName type,
            boolean notNull,
            @Nullable Expression defaultValue,
            @Nullable Expression generated,
            Identity identity,
            ObjectDefinition.SequenceOptions sequence) {}

    enum KeyAction {
        NO_ACTION,
        RESTRICT,
        CASCADE,
        SET_NULL,
        SET_DEFAULT
    }

    /** What a foreign key does, and when. */
    record KeyRules(KeyAction onDelete, KeyAction onUpdate, boolean deferrable, boolean initiallyDeferred) {}

    /** One action of ALTER TABLE. */
    sealed interface Alteration {}

    /** A constraint, which as an action means adding it. */
    sealed interface Constraint extends Alteration {}

    record KeyConstraint(@Nullable String name, boolean primary, List<Name> columns, List<Name> included, int position)
            implements Constraint {}

    record CheckConstraint(@Nullable String name, Expression condition, boolean notValid) implements Constraint {}

    record ForeignKeyConstraint(
            @Nullable String name,
            List<Name> columns,
            Name parent,
            List<Name> parentColumns,
            KeyRules rules,
            boolean notValid)
            implements Constraint {}

    record AddColumn(ColumnDefinition column, boolean ifNotExists, List<Constraint> constraints)
            implements Alteration {}

    /** With a null value, DROP DEFAULT. */
    record SetDefault(Name column, @Nullable Expression value) implements Alteration {}

    record SetNotNull(Name column, boolean notNull) implements Alteration {}

    record EnableTrigger(Name name, boolean enabled) implements Alteration {}

    record DropConstraint(Name name, boolean ifExists) implements Alteration {}

    record ValidateConstraint(Name name) implements Alteration {}

    record AttachPartition(Name partition, BoundSpec bound) implements Alteration {}

    record DetachPartition(Name partition) implements Alteration {}

    record SetOptions(Map<String, String> options) implements Alteration {}

    enum BoundKind {
        LIST,
        RANGE,
        HASH,
        DEFAULT
    }

    /** A list's values; a range's FROM as values, and its TO; or a hash partition's modulus and remainder. */
    record BoundSpec(
            BoundKind kind, List<Expression> values, List<Expression> to, int modulus, int remainder, int position) {}

    record PartitionOf(Name parent, BoundSpec bound) {}

    record PartitionBy(Name strategy, List<Expression> keys) {}

    record CreateTable(
            Name name,
            boolean unlogged,
            boolean ifNotExists,
            List<ColumnDefinition> columns,
            List<Constraint> constraints,
            List<Name> inherits,
            @Nullable PartitionOf partitionOf,
            @Nullable PartitionBy partitionBy,
            Map<String, String> options)
            implements Definition {}

    record CreateTableAs(Name name, boolean unlogged, boolean ifNotExists, Map<String, String> options, Query query)
            implements Definition {}

    record CreateIndex(
            @Nullable String name,
            boolean ifNotExists,
            boolean unique,
            Name table,
            List<Query.SortKey> keys,
            List<Name> included,
            @Nullable Expression where)
            implements Definition {}

    record CreateExtension(Name name) implements Definition {}

    enum ObjectKind {
        TABLE,
        INDEX,
        EXTENSION,
        SCHEMA,
        TYPE,
        SEQUENCE,
        VIEW
    }

    record Drop(ObjectKind kind, List<Name> names, boolean ifExists, boolean cascade) implements Definition {}

    record Truncate(List<Name> tables, boolean restartIdentity, boolean cascade) implements Definition {}

    record AlterTable(Name table, boolean ifExists, List<Alteration> actions) implements Definition {}
}
