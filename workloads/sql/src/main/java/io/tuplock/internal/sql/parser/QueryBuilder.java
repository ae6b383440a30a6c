package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Query.Assignment;
import io.tuplock.internal.sql.ast.Query.CommonTable;
import io.tuplock.internal.sql.ast.Query.Delete;
import io.tuplock.internal.sql.ast.Query.Ending;
import io.tuplock.internal.sql.ast.Query.From;
import io.tuplock.internal.sql.ast.Query.FunctionSource;
import io.tuplock.internal.sql.ast.Query.Insert;
import io.tuplock.internal.sql.ast.Query.Locking;
import io.tuplock.internal.sql.ast.Query.OnConflict;
import io.tuplock.internal.sql.ast.Query.QuerySource;
import io.tuplock.internal.sql.ast.Query.Select;
import io.tuplock.internal.sql.ast.Query.SortKey;
import io.tuplock.internal.sql.ast.Query.Source;
import io.tuplock.internal.sql.ast.Query.Target;
import io.tuplock.internal.sql.ast.Query.Update;
import io.tuplock.internal.sql.ast.Query.ValuesSource;
import io.tuplock.internal.sql.ast.Query.With;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.AssignmentContext;
import io.tuplock.internal.sql.parser.SqlParser.AssignmentsContext;
import io.tuplock.internal.sql.parser.SqlParser.DeleteContext;
import io.tuplock.internal.sql.parser.SqlParser.FromItemContext;
import io.tuplock.internal.sql.parser.SqlParser.IndexElementsContext;
import io.tuplock.internal.sql.parser.SqlParser.InsertContext;
import io.tuplock.internal.sql.parser.SqlParser.LimitContext;
import io.tuplock.internal.sql.parser.SqlParser.LockingContext;
import io.tuplock.internal.sql.parser.SqlParser.OffsetContext;
import io.tuplock.internal.sql.parser.SqlParser.OnConflictContext;
import io.tuplock.internal.sql.parser.SqlParser.PlainSelectContext;
import io.tuplock.internal.sql.parser.SqlParser.QueryContext;
import io.tuplock.internal.sql.parser.SqlParser.ReturningContext;
import io.tuplock.internal.sql.parser.SqlParser.SelectContext;
import io.tuplock.internal.sql.parser.SqlParser.SelectCoreContext;
import io.tuplock.internal.sql.parser.SqlParser.SortKeyContext;
import io.tuplock.internal.sql.parser.SqlParser.TableSelectContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetsContext;
import io.tuplock.internal.sql.parser.SqlParser.UpdateContext;
import io.tuplock.internal.sql.parser.SqlParser.ValuesSelectContext;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Turns the queries of one statement's parse tree into {@link Query}s. */
final class QueryBuilder {
    final ExpressionBuilder expressions = new ExpressionBuilder(this::subquery);

    Query query(QueryContext query) {
        return expressions.nested(query, () -> {
            List<CommonTable> tables = each(
                    query.commonTable(),
                    table -> new CommonTable(
                            Words.name(table.name()),
                            Words.names(table.names()),
                            expressions.chained(table, () -> query(table.query()))));
            return tables.isEmpty() ? body(query) : new With(tables, body(query));
        });
    }

    private Query body(QueryContext query) {
        if (query.select() != null) {
            return select(query.select());
        }
        if (query.insert() != null) {
            return insert(query.insert());
        }
        UpdateContext update = query.update();
        if (update != null) {
            return new Update(
                    Words.table(update.relation()),
                    Words.optionalText(update.name()),
                    assignments(update.assignments()),
                    expressions.optional(update.where()),
                    returning(update.returning()));
        }
        DeleteContext delete = query.delete();
        return new Delete(
                Words.table(delete.relation()),
                Words.optionalText(delete.name()),
                expressions.optional(delete.where()),
                returning(delete.returning()));
    }

    private Select select(SelectContext select) {
        SelectCoreContext core = select.selectCore();
        if (!(core instanceof PlainSelectContext plain)) {
            Source source = core instanceof ValuesSelectContext values
                    ? new ValuesSource(each(values.valuesRow(), row -> expressions.list(row.exprs())))
                    : Words.table(((TableSelectContext) core).relation());
            return selectFrom(source, List.of(new Expression.Star(null, position(core))), ending(select));
        }
        if (plain.fromItem().size() > 1) {
            throw Errors.unsupported(position(plain.fromItem(1)), "JOIN (a second table in FROM)");
        }
        return new Select(
                plain.DISTINCT() != null,
                targets(plain.targets()),
                plain.FROM() == null ? null : from(plain.fromItem(0)),
                expressions.optional(plain.where()),
                expressions.list(plain.groups),
                expressions.optional(plain.having),
                ending(select));
    }

    static Select selectFrom(Source source, List<Expression> columns, Ending ending) {
        List<Target> targets = each(columns, column -> new Target(column, null));
        return new Select(false, targets, new From(source, null, List.of()), null, List.of(), null, ending);
    }

    private Ending ending(SelectContext select) {
        LimitContext limit = single(select.limit(), "LIMIT");
        OffsetContext offset = single(select.offset(), "OFFSET");
        if (select.locking().size() > 1) {
            throw Errors.unsupported(position(select.locking(1)), "a second locking clause");
        }
        return new Ending(
                each(select.sortKey(), this::sortKey),
                limit == null ? null : limit(limit),
                offset == null ? null : expressions.build(offset.expr()),
                select.locking().isEmpty() ? null : locking(select.locking(0)));
    }

    private static <T extends ParserRuleContext> @Nullable T single(List<T> clauses, String name) {
        if (clauses.size() > 1) {
            throw Errors.at(position(clauses.get(1)), Errors.SYNTAX_ERROR, "multiple %s clauses not allowed", name);
        }
        return clauses.isEmpty() ? null : clauses.get(0);
    }

    private @Nullable Expression limit(LimitContext limit) {
        if (limit.FETCH() == null) {
            return expressions.optional(limit.expr());
        }
        return limit.operand() == null
                ? new Expression.Literal(Expression.LiteralKind.NUMBER, "1", position(limit))
                : expressions.build(limit.operand());
    }

    SortKey sortKey(SortKeyContext key) {
        boolean descending = key.DESC() != null;
        return new SortKey(
                expressions.build(key.expr()), descending, key.NULLS() == null ? descending : key.FIRST() != null);
    }

    private static Locking locking(LockingContext locking) {
        RowLockMode mode = locking.UPDATE() != null
                ? (locking.KEY() != null ? RowLockMode.NO_KEY_EXCLUSIVE : RowLockMode.EXCLUSIVE)
                : (locking.KEY() != null ? RowLockMode.KEY_SHARE : RowLockMode.SHARE);
        WaitPolicy policy = locking.NOWAIT() != null
                ? WaitPolicy.NOWAIT
                : locking.LOCKED() != null ? WaitPolicy.SKIP_LOCKED : WaitPolicy.WAIT;
        return new Locking(mode, policy, locking.name() == null ? null : Words.name(locking.name()), position(locking));
    }

    private From from(FromItemContext item) {
        Source source;
        if (item.relation() != null) {
            source = Words.table(item.relation());
        } else if (item.call() != null) {
            source = new FunctionSource(expressions.call(item.call(), null));
        } else {
            source = new QuerySource(subquery(item.query()));
        }
        return new From(source, Words.optionalText(item.name()), Words.names(item.names()));
    }

    /** A query in a place where only one that reads may stand. */
    Query subquery(QueryContext query) {
        if (query.select() == null) {
            throw Unsupported.syntaxError(query.getStart());
        }
        return query(query);
    }

    private List<Target> targets(@Nullable TargetsContext targets) {
        return targets == null ? List.of() : each(targets.target(), this::target);
    }

    private Target target(TargetContext target) {
        String name = Words.optionalText(target.name());
        return target.star != null
                ? new Target(new Expression.Star(name, position(target)), null)
                : new Target(
                        expressions.build(target.expr()), name != null ? name : Words.optionalText(target.label()));
    }

    private List<Target> returning(@Nullable ReturningContext returning) {
        return returning == null ? List.of() : targets(returning.targets());
    }

    private Insert insert(InsertContext insert) {
        Source source = new ValuesSource(List.of(List.of()));
        if (insert.query() != null) {
            Query query = subquery(insert.query());
            // A bare VALUES list takes its types from the target columns, and may say DEFAULT.
            source = query instanceof Select select
                            && select.from() != null
                            && select.from().source() instanceof ValuesSource values
                            && select.ending().equals(Ending.NONE)
                    ? values
                    : new QuerySource(query);
        }
        return new Insert(
                Words.name(insert.qualifiedName()),
                Words.optionalText(insert.name()),
                Words.names(insert.names()),
                source,
                insert.onConflict() == null ? null : onConflict(insert.onConflict()),
                returning(insert.returning()));
    }

    private OnConflict onConflict(OnConflictContext clause) {
        return new OnConflict(
                clause.indexElements() == null ? List.of() : indexKeys(clause.indexElements()),
                expressions.optional(clause.arbiterWhere),
                clause.name() == null ? null : Words.name(clause.name()),
                clause.assignments() == null ? List.of() : assignments(clause.assignments()),
                expressions.optional(clause.updateWhere),
                position(clause));
    }

    /** A conflict target matches an index whatever the direction of its keys. */
    List<Expression> indexKeys(IndexElementsContext elements) {
        return each(elements.sortKey(), key -> expressions.build(key.expr()));
    }

    private List<Assignment> assignments(AssignmentsContext list) {
        List<Assignment> assignments = new ArrayList<>();
        for (AssignmentContext assignment : list.assignment()) {
            if (assignment.name() != null) {
                assignments.add(new Assignment(Words.name(assignment.name()), expressions.build(assignment.expr())));
                continue;
            }
            List<Name> columns = Words.names(assignment.names());
            List<Expression> values = expressions.list(assignment.valuesRow().exprs());
            if (columns.size() != values.size()) {
                throw Errors.at(
                        position(assignment.valuesRow()),
                        Errors.SYNTAX_ERROR,
                        "number of columns does not match number of values");
            }
            for (int i = 0; i < columns.size(); i++) {
                assignments.add(new Assignment(columns.get(i), values.get(i)));
            }
        }
        return assignments;
    }
}
