package io.tuplock.internal.pgbench.expression;

/** A command cannot go on with the values it has. Whoever runs the command knows its place, and adds it. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public EvaluationException(String message) {
        super(message);
    }
}
