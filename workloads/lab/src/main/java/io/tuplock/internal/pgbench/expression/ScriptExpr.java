package io.tuplock.internal.pgbench.expression;

/** A parsed expression. It holds no state, so clients share it. */
@FunctionalInterface
public interface ScriptExpr {
    /** Gives the value, or throws {@link EvaluationException}. */
    Value evaluate(Variables scope);
}
