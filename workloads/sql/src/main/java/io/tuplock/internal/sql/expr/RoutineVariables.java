package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.ast.Program;
import org.jspecify.annotations.Nullable;

/** The variables of a routine, as a statement in it sees them. */
public interface RoutineVariables {
    /** A variable, a field of one, or one under its block's label; null if there is none. */
    @Nullable
    Expr find(@Nullable String qualifier, String name);

    Program.Conflict conflict();

    /** The first subscript of an array. Only a trigger's arguments start at 0. */
    int lowerBound(Expr array);

    /** Whether {@link #find} has found any. */
    boolean areRead();

    /** Says whether {@link #find} is to give their present values, for a plan that runs once. */
    void treatAsConstants(boolean constant);
}
