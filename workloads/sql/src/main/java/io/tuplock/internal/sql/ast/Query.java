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

    /** Without tables, it applies to all. */
    record Locking(RowLockMode mode, WaitPolicy policy, List<Name> tables, int position) {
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

    record FunctionSource(Expression.Call call, boolean withOrdinality) implements Source {}

    record QuerySource(Query query) implements Source {}

    record ValuesSource(List<List<Expression>> rows) implements Source {}

    enum JoinType {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    /** A join without a condition or common columns is a cross join. */
    record JoinSource(
            JoinType type, From left, From right, @Nullable Expression on, List<Name> using, boolean natural)
            implements Source {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    /** The operator applies to its operands from left to right. */
    record SetSource(SetOperator operator, boolean all, List<Query> operands) implements Source {}

    /** One item of FROM. If it is lateral, as a function always is, it may read the items before it. */
    record From(Source source, @Nullable String alias, List<Name> columnAliases, boolean lateral) {
        public From(Source source) {
            this(source, null, List.of(), false);
        }
    }

    /** What follows the body of a SELECT. */
    record Ending(
            List<SortKey> orderBy,
            @Nullable Expression limit,
            @Nullable Expression offset,
            List<Locking> locking) {
        public static final Ending NONE = new Ending(List.of(), null, null, List.of());
    }

    /** A SELECT. A VALUES list or a set operation is one too, of all columns from that source. */
    record Select(
            boolean distinct,
            List<Expression> distinctOn,
            List<Target> targets,
            List<From> from,
            @Nullable Expression where,
            List<Expression> groupBy,
            @Nullable Expression having,
            Ending ending)
            implements Query {
        public static Select of(List<Target> targets, List<From> from, @Nullable Expression where, Ending ending) {
            return new Select(false, List.of(), targets, from, where, List.of(), null, ending);
        }

        /** The VALUES list or set operation that it is, if nothing follows that. */
        public @Nullable Source bareSource() {
            Source source =
                    from.size() == 1 && ending.equals(Ending.NONE) ? from.get(0).source() : null;
            return source instanceof ValuesSource || source instanceof SetSource ? source : null;
        }
    }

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
            boolean overridesIdentity,
            Source source,
            @Nullable OnConflict onConflict,
            List<Target> returning)
            implements Query {}

    record Update(
            TableSource table,
            @Nullable String alias,
            List<Assignment> assignments,
            List<From> from,
            @Nullable Expression where,
            List<Target> returning)
            implements Query {}

    record Delete(
            TableSource table,
            @Nullable String alias,
            List<From> using,
            @Nullable Expression where,
            List<Target> returning)
            implements Query {}

    enum Match {
        MATCHED,
        NOT_MATCHED_BY_SOURCE,
        NOT_MATCHED_BY_TARGET
    }

    enum MergeAction {
        INSERT,
        UPDATE,
        DELETE,
        NOTHING
    }

    /** One WHEN clause. An UPDATE has assignments, and an INSERT may have columns and values. */
    record MergeClause(
            Match match,
            @Nullable Expression condition,
            MergeAction action,
            List<Assignment> assignments,
            List<Name> columns,
            List<Expression> values) {}

    record Merge(
            TableSource table,
            @Nullable String alias,
            From source,
            Expression on,
            List<MergeClause> clauses,
            List<Target> returning)
            implements Query {}

    record Explain(Query query, boolean analyze) implements Query {}

    record ProcedureCall(Expression.Call call) implements Query {}

    record CommonTable(Name name, List<Name> columns, boolean materialized, Query query) {}

    record With(List<CommonTable> tables, Query body) implements Query {
        @Override
        public Query body() {
            return body;
        }
    }
}
