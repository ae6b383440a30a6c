package io.tuplock.internal.sql.ast;

import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that reads or writes rows, and so has a plan. */
public sealed interface Query extends Stmt {
    /** The query without its WITH clause. */
    default Query body() {
        return this;
    }

    record Target(Expression value, @Nullable String alias) {}

    record SortKey(Expression value, boolean descending, boolean nullsFirst) {}

    record Locking(
            RowLockMode mode, WaitPolicy policy, @Nullable Name table, int position) {
        /** The clause as messages name it. */
        public String clause() {
            return switch (mode) {
                case KEY_SHARE -> "FOR KEY SHARE";
                case SHARE -> "FOR SHARE";
                case NO_KEY_EXCLUSIVE -> "FOR NO KEY UPDATE";
                case EXCLUSIVE -> "FOR UPDATE";
            };
        }
    }

    record Assignment(Name column, Expression value) {}

    /** What a FROM clause can name. */
    sealed interface Source {}

    /** A table, a view or a WITH query. ONLY leaves partitions out. A name with a schema is no WITH query's. */
    record TableSource(Name name, boolean only, boolean hasSchema) implements Source {}

    record FunctionSource(Expression.Call call) implements Source {}

    record QuerySource(Query query) implements Source {}

    record ValuesSource(List<List<Expression>> rows) implements Source {}

    record From(Source source, @Nullable String alias, List<Name> columnAliases) {}

    /** What follows the body of a SELECT. */
    record Ending(
            List<SortKey> orderBy,
            @Nullable Expression limit,
            @Nullable Expression offset,
            @Nullable Locking locking) {
        public static final Ending NONE = new Ending(List.of(), null, null, null);
    }

    /** A SELECT. A bare VALUES list is one too, of all columns from a {@link ValuesSource}. */
    record Select(
            boolean distinct,
            List<Target> targets,
            @Nullable From from,
            @Nullable Expression where,
            List<Expression> groupBy,
            @Nullable Expression having,
            Ending ending)
            implements Query {}

    /** Without assignments, DO NOTHING. */
    record OnConflict(
            List<Expression> keys,
            @Nullable Expression keysWhere,
            @Nullable Name constraint,
            List<Assignment> assignments,
            @Nullable Expression where,
            int position) {}

    record Insert(
            Name table,
            @Nullable String alias,
            List<Name> columns,
            Source source,
            @Nullable OnConflict onConflict,
            List<Target> returning)
            implements Query {}

    record Update(
            TableSource table,
            @Nullable String alias,
            List<Assignment> assignments,
            @Nullable Expression where,
            List<Target> returning)
            implements Query {}

    record Delete(
            TableSource table,
            @Nullable String alias,
            @Nullable Expression where,
            List<Target> returning) implements Query {}

    record CommonTable(Name name, List<Name> columns, Query query) {}

    record With(List<CommonTable> tables, Query body) implements Query {
        @Override
        public Query body() {
            return body;
        }
    }
}
