package io.tuplock.internal.sql.ast;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.model.LockMode;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement that is neither planned, nor DDL, nor about the transaction block. */
public sealed interface Utility extends Stmt {
    /** VACUUM, or else ANALYZE. The old keywords appear among the options. */
    record Maintain(boolean vacuum, Map<String, String> options, List<Name> tables) implements Utility {}

    record Lock(List<Query.TableSource> tables, LockMode mode, boolean noWait) implements Utility {}

    /** SET; with a null value, to the default. */
    record SetSetting(String name, @Nullable String value, boolean local, int position) implements Utility {}

    /** RESET; with a null name, of all. */
    record Reset(@Nullable String name) implements Utility {}

    record Show(String name) implements Utility {}

    record Prepare(String name, List<TypeName> types, Query query) implements Utility {}

    record Execute(String name, List<Expression> arguments) implements Utility {}

    /** DEALLOCATE; with a null name, of all. */
    record Deallocate(@Nullable String name) implements Utility {}

    record DiscardAll() implements Utility {}

    record CopyIn(
            Name table,
            List<Name> columns,
            List<CopyRequest.Option> options,
            @Nullable Expression where) implements Utility {}

    /** COPY TO. The table is null if a query was written. */
    record CopyOut(@Nullable Name table, Query query, List<CopyRequest.Option> options) implements Utility {}

    record Checkpoint() implements Utility {}

    /** PostgreSQL would run it, so the statements before it run, and it fails when its turn comes. */
    record Refused(TuplockException error) implements Utility {}
}
