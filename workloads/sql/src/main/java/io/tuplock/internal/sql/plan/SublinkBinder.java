package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.ExprText;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.QueryBlock;
import io.tuplock.internal.sql.optimizer.RangeEntry;
import io.tuplock.internal.sql.optimizer.Sublink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;

/** Analyses the subqueries in expressions. */
final class SublinkBinder {
    private final Binder binder;
    private final Planning planning;

    SublinkBinder(Binder binder) {
        this.binder = binder;
        this.planning = binder.planning;
        if (planning.definitionPart != null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in %s", planning.definitionPart);
        }
    }

    /** A scalar, EXISTS or ARRAY subquery. */
    Expr value(Expression.Subquery subquery) {
        Expression.SubqueryKind kind = subquery.kind();
        boolean exists = kind == Expression.SubqueryKind.EXISTS;
        Subselect query = planning.select(
                subquery.query(),
                new Scope(binder.scope),
                exists ? SelectAnalyzer.Use.EXISTS : SelectAnalyzer.Use.PLAIN);
        QueryBlock block = query.block();
        if (exists) {
            return query.existsByWhere((Query.Select) subquery.query().body())
                    ? Sublink.exists(planning.optimizer, block.from(), query.reads(), query.fromReads())
                    : Sublink.of(planning.optimizer, kind, SqlType.BOOL, block, query.reads());
        }
        if (block.targets().size() != 1) {
            throw Errors.error(Errors.SYNTAX_ERROR, "subquery must return only one column");
        }
        SqlType type = block.targets().get(0).type();
        return Sublink.of(
                planning.optimizer,
                kind,
                kind == Expression.SubqueryKind.ARRAY ? type.array() : type,
                block,
                query.reads());
    }

    /** IN or ANY. The subquery is analysed as an item of FROM, which is what it becomes in a join. */
    Expr any(Expression.Any any, Query subquery) {
        List<Expression> written = any.operand() instanceof Expression.Row row ? row.items() : List.of(any.operand());
        if (written.size() > 1 && !any.operator().equals("=")) {
            throw Errors.unsupported(any.position(), "a comparison of a row with ANY or ALL other than IN");
        }
        List<Expr> operands = binder.bindAll(written);
        List<List<Expression>> constants = operands.size() == 1 ? constants(subquery) : List.of();
        if (!constants.isEmpty()) {
            List<Expr> items = FromItems.bind(new Binder(planning, new Scope(binder.scope)), constants).stream()
                    .map(row -> row.get(0))
                    .toList();
            return new SetBinder(binder).anyOf(any.operator(), operands.get(0), items);
        }
        Scope inner = new Scope(binder.scope);
        Subselect query = planning.select(subquery, inner, SelectAnalyzer.Use.PLAIN);
        FromClause.Item item = new FromItems(planning, inner, new Locks(List.of(), null), false).subquery(query);
        List<Expr> columns = item.ranges().get(0).values();
        if (columns.size() != operands.size()) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR,
                    "subquery has too %s columns",
                    columns.size() < operands.size() ? "few" : "many");
        }
        if (item.tree() instanceof RangeEntry entry) {
            planning.names.put(
                    entry.rows().get(0),
                    new ExprText.Names("\"ANY_subquery\"", query.block().columns()));
        }
        List<CompareExpr> tests = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            OperatorBinder.Comparands pair =
                    binder.operators.comparands(any.operator(), operands.get(i), columns.get(i));
            tests.add(new CompareExpr(OperatorBinder.kind(any.operator()), pair.left(), pair.right(), pair.type()));
        }
        return Sublink.any(planning.optimizer, item.tree(), query.reads(), tests);
    }

    /** PostgreSQL turns a VALUES list of one column that reads no row into an array. */
    private static List<List<Expression>> constants(Query query) {
        return query instanceof Query.Select select
                        && select.bareSource() instanceof Query.ValuesSource values
                        && values.rows().stream().allMatch(row -> row.size() == 1)
                        && values.rows().stream()
                                .flatMap(row -> Expressions.parts(row.get(0)).stream())
                                .noneMatch(part ->
                                        part instanceof Expression.ColumnName || part instanceof Expression.Subquery)
                ? values.rows()
                : List.of();
    }
}
