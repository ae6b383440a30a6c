package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultColumn;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A whole SELECT, INSERT, UPDATE, DELETE or MERGE, which makes each row only when it is asked for. */
public interface QueryNode {
    Command command();

    /** What it returns; none for a change without RETURNING. */
    List<ResultColumn> columns();

    default boolean returnsRows() {
        return command() == Command.SELECT || !columns().isEmpty();
    }

    /** Starts from the first row, whether or not it was closed. */
    void open();

    /** See {@link RowSource#expect}. */
    default void expect(long rows) {}

    /** The next row, in a reused array; or null from the end on. */
    @Nullable
    Object @Nullable [] next();

    /**
     * A SELECT stops where it is, and a change goes on to its end. After an error this is not needed.
     *
     * @return the number of rows returned or changed
     */
    long close();

    /** Hands each row to {@code rows} until that returns false, and closes. */
    default long run(Predicate<@Nullable Object[]> rows) {
        open();
        @Nullable Object[] values = next();
        while (values != null && rows.test(values)) {
            values = next();
        }
        return close();
    }

    PlanText explain(ExprText text);
}
