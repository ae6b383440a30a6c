package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.ResultColumn;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A whole SELECT, INSERT, UPDATE or DELETE. */
public interface QueryNode {
    Command command();

    /** What it returns; none for a change without RETURNING. */
    List<ResultColumn> columns();

    default boolean returnsRows() {
        return command() == Command.SELECT || !columns().isEmpty();
    }

    /**
     * Hands each row to {@code rows}, in a reused array. A SELECT stops once that returns false; a change goes on.
     *
     * @return the number of rows returned or changed
     */
    long run(Predicate<@Nullable Object[]> rows);
}
