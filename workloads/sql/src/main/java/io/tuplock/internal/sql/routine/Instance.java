package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.ObjectDefinition.RoutineParameter;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A routine for the types of one call's arguments.
 *
 * @param types those of all its parameters, none of them polymorphic
 */
record Instance(RoutineDef routine, List<SqlType> types, SqlType result) {
    /** The numbers of the parameters that a call gives values for. A procedure's outputs are among them. */
    static List<Integer> given(RoutineDef routine) {
        return routine.parameters(
                parameter -> parameter.isInput() || routine.spec().isProcedure());
    }

    /** Returns null if the routine cannot take arguments of these types. */
    static @Nullable Instance of(RoutineDef routine, List<SqlType> arguments) {
        List<SqlType> declared =
                given(routine).stream().map(routine.types()::get).toList();
        if (declared.size() != arguments.size()) {
            return null;
        }
        SqlType element = null;
        for (int i = 0; i < declared.size(); i++) {
            SqlType argument = arguments.get(i).base();
            if (declared.get(i).isPolymorphic() && !argument.is(SqlType.UNKNOWN)) {
                SqlType found =
                        declared.get(i).id() == TypeId.ARRAY && argument.isArray() ? argument.element() : argument;
                if (!admits(declared.get(i), argument) || (element != null && !element.is(found))) {
                    return null;
                }
                element = found;
            }
        }
        if (element == null && declared.stream().anyMatch(SqlType::isPolymorphic)) {
            throw Errors.error(
                    Errors.DATATYPE_MISMATCH, "could not determine polymorphic type because input has type unknown");
        }
        return element == null ? new Instance(routine, routine.types(), routine.result()) : with(routine, element);
    }

    private static boolean admits(SqlType declared, SqlType argument) {
        return declared.id() == TypeId.ANYELEMENT
                || (declared.id() == TypeId.ANYNONARRAY ? !argument.isArray() : declared.id() == argument.id());
    }

    private static Instance with(RoutineDef routine, SqlType element) {
        UnaryOperator<SqlType> resolve =
                type -> !type.isPolymorphic() ? type : type.id() == TypeId.ARRAY ? element.array() : element;
        List<SqlType> types = routine.types().stream().map(resolve).toList();
        boolean ofOutputs =
                routine.result().is(SqlType.RECORD) && routine.result().hasFields();
        return new Instance(
                routine,
                types,
                ofOutputs ? RoutineDef.recordOfOutputs(routine.spec(), types) : resolve.apply(routine.result()));
    }

    boolean isSql() {
        return routine.spec().traits().language().equals("sql");
    }

    /** The parameters that are variables. A body in SQL cannot see the outputs. */
    List<Integer> variables() {
        return routine.parameters(parameter -> parameter.isInput() || !isSql());
    }

    /** The slots of the outputs. */
    List<Integer> outputs() {
        return isSql() ? List.of() : routine.parameters(RoutineParameter::isOutput);
    }
}
