package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.ScriptExpr;
import java.util.concurrent.TimeUnit;

/** One command of a script, with its text on one line for reports. */
public record ScriptCommand(Place place, String text, Action action) {
    /** What a command does. Conditionals are flat: a command names the index at which the script goes on. */
    public sealed interface Action {}

    /** SQL, and what to keep of its result in variables whose names begin with {@code prefix}. */
    public record Sql(SqlTemplate template, Capture capture, String prefix) implements Action {}

    public enum Capture {
        NOTHING,
        /** {@code \gset}: the last statement must give exactly one row. */
        ONE_ROW,
        /** {@code \aset}: each statement's last row, if it has any. */
        ALL_RESULTS
    }

    public record Assign(String variable, ScriptExpr value) implements Action {}

    public record Sleep(ScriptExpr amount, TimeUnit unit) implements Action {}

    /**
     * {@code \if}, {@code \elif} and {@code \else}, whose condition is always true.
     *
     * @param first whether it is the {@code \if}; reaching another from the branch before it leaves the block
     * @param next the index of the block's next branch, or of its {@code \endif}
     */
    public record Branch(ScriptExpr condition, boolean first, int next) implements Action {}

    public enum Marker implements Action {
        END_IF,
        START_PIPELINE,
        SYNC_PIPELINE,
        END_PIPELINE
    }
}
