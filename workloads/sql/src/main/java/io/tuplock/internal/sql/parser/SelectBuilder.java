package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Query.Ending;
import io.tuplock.internal.sql.ast.Query.From;
import io.tuplock.internal.sql.ast.Query.FunctionSource;
import io.tuplock.internal.sql.ast.Query.JoinSource;
import io.tuplock.internal.sql.ast.Query.JoinType;
import io.tuplock.internal.sql.ast.Query.Locking;
import io.tuplock.internal.sql.ast.Query.QuerySource;
import io.tuplock.internal.sql.ast.Query.Select;
import io.tuplock.internal.sql.ast.Query.SetOperator;
import io.tuplock.internal.sql.ast.Query.SetSource;
import io.tuplock.internal.sql.ast.Query.Source;
import io.tuplock.internal.sql.ast.Query.Target;
import io.tuplock.internal.sql.ast.Query.ValuesSource;
import io.tuplock.internal.sql.ast.Query.With;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.FromItemContext;
import io.tuplock.internal.sql.parser.SqlParser.FromItemsContext;
import io.tuplock.internal.sql.parser.SqlParser.FromPrimaryContext;
import io.tuplock.internal.sql.parser.SqlParser.JoinContext;
import io.tuplock.internal.sql.parser.SqlParser.LimitContext;
import io.tuplock.internal.sql.parser.SqlParser.LockingContext;
import io.tuplock.internal.sql.parser.SqlParser.NestedSelectContext;
import io.tuplock.internal.sql.parser.SqlParser.OffsetContext;
import io.tuplock.internal.sql.parser.SqlParser.PlainSelectContext;
import io.tuplock.internal.sql.parser.SqlParser.SelectContext;
import io.tuplock.internal.sql.parser.SqlParser.SelectCoreContext;
import io.tuplock.internal.sql.parser.SqlParser.SetOperatorContext;
import io.tuplock.internal.sql.parser.SqlParser.TableSelectContext;
import io.tuplock.internal.sql.parser.SqlParser.ValuesSelectContext;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds SELECTs and FROM clauses. */
final class SelectBuilder {
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    SelectBuilder(QueryBuilder queries) {
        this.queries = queries;
        this.expressions = queries.expressions;
    }

    Query select(SelectContext select) {
        Query body = setOperations(select, 0, select.selectCore().size() - 1);
        if (body instanceof With with) {
            return new With(with.tables(), ended((Select) with.body(), select));
        }
        return ended((Select) body, select);
    }

    /** The operands from one to another. INTERSECT binds tighter, and a run of one operator becomes one list. */
    private Query setOperations(SelectContext select, int first, int last) {
        List<SetOperatorContext> operators = select.setOperator();
        int top = last - 1;
        while (top >= first && operators.get(top).INTERSECT() != null) {
            top--;
        }
        if (first == last) {
            return core(select.selectCore(first));
        }
        boolean intersects = top < first;
        SetOperatorContext operator = operators.get(intersects ? last - 1 : top);
        List<SelectCoreContext> cores = select.selectCore();
        return expressions.nesting.nested(operator, () -> {
            Deque<Query> operands = new ArrayDeque<>();
            int end = last;
            for (int i = last - 1; i >= first; i--) {
                SetOperatorContext other = operators.get(i);
                if (other.getStart().getType() == operator.getStart().getType()
                        && (other.ALL() == null) == (operator.ALL() == null)) {
                    operands.addFirst(i + 1 == end ? core(cores.get(end)) : setOperations(select, i + 1, end));
                    end = i;
                } else if (intersects || other.INTERSECT() == null) {
                    break;
                }
            }
            operands.addFirst(setOperations(select, first, end));
            SetOperator kind =
                    SetOperator.valueOf(Words.constantName(operator.getStart().getText()));
            return allOf(new SetSource(kind, operator.ALL() != null, List.copyOf(operands)), operator);
        });
    }

    private Query core(SelectCoreContext core) {
        if (core instanceof NestedSelectContext nested) {
            return queries.subquery(nested.query());
        } else if (core instanceof ValuesSelectContext values) {
            return allOf(new ValuesSource(each(values.valuesRow(), row -> expressions.list(row.exprs()))), core);
        } else if (core instanceof TableSelectContext table) {
            return allOf(Words.table(table.relation()), core);
        }
        PlainSelectContext plain = (PlainSelectContext) core;
        if (plain.DISTINCT() != null && plain.targets() == null) {
            throw Errors.at(position(plain), Errors.SYNTAX_ERROR, "SELECT DISTINCT needs a column");
        }
        return new Select(
                plain.DISTINCT() != null,
                plain.valuesRow() == null
                        ? List.of()
                        : expressions.list(plain.valuesRow().exprs()),
                queries.targets(plain.targets()),
                from(plain.fromItems()),
                expressions.optional(plain.where()),
                expressions.list(plain.groups),
                expressions.optional(plain.having),
                Ending.NONE);
    }

    private static Select allOf(Source source, ParserRuleContext place) {
        return selectFrom(source, List.of(new Expression.Star(null, position(place))), Ending.NONE);
    }

    static Select selectFrom(Source source, List<Expression> columns, Ending ending) {
        return Select.of(each(columns, column -> new Target(column, null)), List.of(new From(source)), null, ending);
    }

    /** What follows a query in parentheses belongs to that query. */
    private Select ended(Select body, SelectContext select) {
        Ending own = body.ending();
        single(select.sortKey().stream().limit(1).toList(), !own.orderBy().isEmpty(), "ORDER BY");
        LimitContext limit = single(select.limit(), own.limit() != null, "LIMIT");
        OffsetContext offset = single(select.offset(), own.offset() != null, "OFFSET");
        Ending ending = new Ending(
                own.orderBy().isEmpty() ? each(select.sortKey(), queries::sortKey) : own.orderBy(),
                limit == null ? own.limit() : limit(limit),
                offset == null ? own.offset() : expressions.build(offset.expr()),
                Stream.concat(own.locking().stream(), select.locking().stream().map(SelectBuilder::locking))
                        .toList());
        return new Select(
                body.distinct(),
                body.distinctOn(),
                body.targets(),
                body.from(),
                body.where(),
                body.groupBy(),
                body.having(),
                ending);
    }

    private static <T extends ParserRuleContext> @Nullable T single(List<T> clauses, boolean hasOne, String name) {
        int allowed = hasOne ? 0 : 1;
        if (clauses.size() > allowed) {
            throw Errors.at(
                    position(clauses.get(allowed)), Errors.SYNTAX_ERROR, "multiple %s clauses not allowed", name);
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

    private static Locking locking(LockingContext locking) {
        RowLockMode mode = locking.UPDATE() != null
                ? (locking.KEY() != null ? RowLockMode.NO_KEY_EXCLUSIVE : RowLockMode.EXCLUSIVE)
                : (locking.KEY() != null ? RowLockMode.KEY_SHARE : RowLockMode.SHARE);
        WaitPolicy policy = locking.NOWAIT() != null
                ? WaitPolicy.NOWAIT
                : locking.LOCKED() != null ? WaitPolicy.SKIP_LOCKED : WaitPolicy.WAIT;
        return new Locking(mode, policy, each(locking.name(), Words::name), position(locking));
    }

    List<From> from(@Nullable FromItemsContext items) {
        return items == null ? List.of() : each(items.fromItem(), this::from);
    }

    From from(FromItemContext item) {
        return joined(item, item.join().size());
    }

    /** The item as far as its first so many joins. */
    private From joined(FromItemContext item, int joins) {
        if (joins == 0) {
            return primary(item.fromPrimary());
        }
        JoinContext join = item.join(joins - 1);
        JoinType type = join.joinType() == null
                ? JoinType.INNER
                : JoinType.valueOf(Words.constantName(join.joinType().getStart().getText()));
        return expressions.nesting.nested(
                join,
                () -> new From(new JoinSource(
                        type,
                        joined(item, joins - 1),
                        join.fromItem() == null ? primary(join.fromPrimary()) : from(join.fromItem()),
                        expressions.optional(join.expr()),
                        Words.names(join.names()),
                        join.NATURAL() != null)));
    }

    private From primary(FromPrimaryContext item) {
        Source source;
        if (item.relation() != null) {
            source = Words.table(item.relation());
        } else if (item.call() != null) {
            source = new FunctionSource(expressions.call(item.call(), null), item.ORDINALITY() != null);
        } else if (item.query() != null) {
            source = new QuerySource(queries.subquery(item.query()));
        } else {
            From inner = from(item.fromItem());
            if (!(inner.source() instanceof JoinSource) || inner.alias() != null) {
                throw Unsupported.syntaxError(item.fromItem().getStop());
            }
            source = inner.source();
        }
        return new From(
                source,
                Words.optionalText(item.name()),
                Words.names(item.names()),
                item.LATERAL() != null || item.call() != null);
    }
}
