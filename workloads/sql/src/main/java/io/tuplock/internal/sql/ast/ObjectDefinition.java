package io.tuplock.internal.sql.ast;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement that makes, changes or drops a schema, a type, a sequence, a view, a routine or a trigger. */
public sealed interface ObjectDefinition extends Definition {
    record CreateSchema(Name name, boolean ifNotExists) implements ObjectDefinition {}

    record CreateEnum(Name name, List<String> labels) implements ObjectDefinition {}

    record CreateComposite(Name name, List<Name> fields, List<TypeName> types) implements ObjectDefinition {}

    /** The numbers are by their keywords in lower case, such as {@code start}. */
    record SequenceOptions(@Nullable TypeName type, Map<String, Long> numbers, boolean cycles) {
        public static final SequenceOptions NONE = new SequenceOptions(null, Map.of(), false);
    }

    /** OWNED BY. */
    record OwningColumn(Name table, Name column) {}

    record CreateSequence(
            Name name,
            boolean ifNotExists,
            SequenceOptions options,
            @Nullable OwningColumn owner) implements ObjectDefinition {}

    /** Without an owner, RESTART. */
    record AlterSequence(
            Name name, @Nullable Long restart, @Nullable OwningColumn owner) implements ObjectDefinition {}

    record CreateView(Name name, boolean orReplace, List<Name> columns, Query query) implements ObjectDefinition {}

    /** The name is empty if it has none. */
    record RoutineParameter(
            String name,
            TypeName type,
            boolean isInput,
            boolean isOutput,
            @Nullable Expression defaultValue) {}

    /** How a routine behaves. Its language and volatility are in lower case. */
    record Traits(String language, String volatility, boolean strict, int cost, Map<String, String> settings) {}

    /** The columns of RETURNS TABLE are among the parameters, and then there is no result. */
    record CreateRoutine(
            Name name,
            boolean orReplace,
            boolean isProcedure,
            List<RoutineParameter> parameters,
            @Nullable TypeName result,
            boolean returnsSet,
            Traits traits,
            String source)
            implements ObjectDefinition {}

    record RoutineName(Name name, @Nullable List<TypeName> inputs) {}

    record DropRoutines(List<RoutineName> routines, boolean procedures, boolean ifExists, boolean cascade)
            implements ObjectDefinition {}

    enum TriggerEvent {
        INSERT,
        UPDATE,
        DELETE,
        TRUNCATE
    }

    /** Whether a constraint trigger can wait until its transaction ends, and whether it does unless told otherwise. */
    record Deferral(boolean deferrable, boolean initiallyDeferred) {}

    /** With columns, an UPDATE fires it only if SET names one of them. */
    record CreateTrigger(
            Name name,
            boolean orReplace,
            Name table,
            boolean before,
            boolean forEachRow,
            Set<TriggerEvent> events,
            List<Name> columns,
            @Nullable Expression condition,
            Deferral deferral,
            Name function,
            List<String> arguments)
            implements ObjectDefinition {}

    record DropTrigger(Name name, Name table, boolean ifExists) implements ObjectDefinition {}
}
