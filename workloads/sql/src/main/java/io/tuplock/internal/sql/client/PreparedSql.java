package io.tuplock.internal.sql.client;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Optional;

/** An analysed statement, as Describe reports it. */
public interface PreparedSql {
    String sql();

    List<SqlType> parameterTypes();

    /** The columns of its rows; absent if it returns none. */
    Optional<List<ResultColumn>> columns();

    /**
     * How it reaches each table that it reads, in EXPLAIN's words: {@code Seq Scan on t} or {@code Index Scan using
     * t_pkey on t}.
     */
    List<String> accessPaths();

    /** Makes every execution take the plan that the statement would get if it were sent anew with those values. */
    void planAsIfSentAnew();
}
