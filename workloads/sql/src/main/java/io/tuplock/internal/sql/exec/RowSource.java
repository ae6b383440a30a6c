package io.tuplock.internal.sql.exec;

import java.util.function.BooleanSupplier;

/**
 * Something that rows are pulled from. Expressions see each in the {@link FromRow}s that the source was made with. A
 * reader that changes those rows puts them back before it pulls again.
 */
public interface RowSource {
    /** Starts from the first row, whether or not it was closed. */
    void open();

    /** Says, before it is opened, that no more rows will be read than these. Mirrors ExecSetTupleBound. */
    default void expect(long rows) {}

    /** Moves to the next row. It is not called again once it has returned false. */
    boolean next();

    /** Lets go of pages. After an error that is not needed. */
    default void close() {}

    /**
     * Whether it would give a row if each table held nothing but the row that it is now at, which is how EvalPlanQual
     * runs a plan. An outer join may take away its match. Only a {@link RerunNode} can give several rows.
     *
     * @param accepts tests a row further; the source stays at the first that passes
     */
    boolean recheck(BooleanSupplier accepts);

    PlanText explain(ExprText text);
}
