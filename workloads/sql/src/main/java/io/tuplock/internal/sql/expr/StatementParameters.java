package io.tuplock.internal.sql.expr;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of a statement's $1, $2, ..., and their values during one execution. */
public final class StatementParameters {
    private final List<SqlType> types = new ArrayList<>();
    private final boolean extensible;
    private @Nullable RoutineVariables variables;
    private @Nullable Object[] values = {};
    private boolean inRoutine;
    private boolean constant;

    /** If they are extensible, the statement may use more than are declared. Unknown types are to be inferred. */
    public StatementParameters(List<SqlType> declared, boolean extensible) {
        types.addAll(declared);
        this.extensible = extensible;
    }

    /** Those of a statement in a routine, where both names and numbers stand for variables. */
    public static StatementParameters of(RoutineVariables variables) {
        StatementParameters parameters = none();
        parameters.variables = variables;
        parameters.inRoutine = true;
        return parameters;
    }

    /** Those of a routine's EXECUTE ... USING. */
    public static StatementParameters using(List<SqlType> types) {
        StatementParameters parameters = new StatementParameters(types, false);
        parameters.inRoutine = true;
        return parameters;
    }

    /** Whether the statement's rows go to a routine, and not to the client. */
    public boolean inRoutine() {
        return inRoutine;
    }

    /** Whether the statement, once analysed, has any parameter or reads any variable. */
    public boolean areRead() {
        return !types.isEmpty() || (variables != null && variables.areRead());
    }

    /** Says whether analysis is to put the bound values in the place of parameters and variables. */
    public void treatAsConstants(boolean constant) {
        this.constant = constant;
        if (variables != null) {
            variables.treatAsConstants(constant);
        }
    }

    public @Nullable RoutineVariables variables() {
        return variables;
    }

    public static StatementParameters none() {
        return new StatementParameters(List.of(), false);
    }

    public void bind(@Nullable Object[] values) {
        this.values = values;
    }

    /** The types, once analysis has ended. */
    public List<SqlType> types() {
        int unknown = types.indexOf(SqlType.UNKNOWN);
        if (unknown >= 0) {
            throw Errors.error(
                    Errors.INDETERMINATE_DATATYPE, "could not determine data type of parameter $%s", unknown + 1);
        }
        return List.copyOf(types);
    }

    public Expr reference(int number) {
        Expr variable = variables == null ? null : variables.find(null, "$" + number);
        if (variable != null) {
            return variable;
        }
        if (number > types.size() && !extensible) {
            throw Errors.error(Errors.UNDEFINED_PARAMETER, "there is no parameter $%s", number);
        }
        while (types.size() < number) {
            types.add(SqlType.UNKNOWN);
        }
        return constant ? new Constant(types.get(number - 1), values[number - 1]) : new Reference(number - 1);
    }

    /** One use of a parameter. */
    public final class Reference extends Expr {
        private final int index;

        private Reference(int index) {
            super(types.get(index), List.of(), 0, false);
            this.index = index;
        }

        /** Gives a parameter of unknown type the one that its place calls for. */
        public Expr resolve(SqlType type) {
            if (!types.get(index).is(SqlType.UNKNOWN) && !types.get(index).is(type)) {
                throw ErrorFields.withDetail(
                        Errors.error(
                                Errors.AMBIGUOUS_PARAMETER, "inconsistent types deduced for parameter $%s", index + 1),
                        types.get(index).displayName() + " versus " + type.displayName());
            }
            types.set(index, type.base());
            return new Reference(index);
        }

        @Override
        public @Nullable Object value() {
            return values[index];
        }
    }
}
