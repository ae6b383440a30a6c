package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Query.Assignment;
import io.tuplock.internal.sql.ast.Query.CommonTable;
import io.tuplock.internal.sql.ast.Query.Delete;
import io.tuplock.internal.sql.ast.Query.Insert;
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
import io.tuplock.internal.sql.parser.SqlParser.ExplainContext;
import io.tuplock.internal.sql.parser.SqlParser.IndexElementsContext;
import io.tuplock.internal.sql.parser.SqlParser.InsertContext;
import io.tuplock.internal.sql.parser.SqlParser.MergeClauseContext;
import io.tuplock.internal.sql.parser.SqlParser.MergeContext;
import io.tuplock.internal.sql.parser.SqlParser.OnConflictContext;
import io.tuplock.internal.sql.parser.SqlParser.QueryContext;
import io.tuplock.internal.sql.parser.SqlParser.ReturningContext;
import io.tuplock.internal.sql.parser.SqlParser.SortKeyContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetContext;
import io.tuplock.internal.sql.parser.SqlParser.TargetsContext;
import io.tuplock.internal.sql.parser.SqlParser.UpdateContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns the queries of one statement's parse tree into {@link Query}s. */
final class QueryBuilder {
    private static final Set<String> EXPLAIN_OPTIONS = Set.of("analyze", "verbose", "costs");

    final ExpressionBuilder expressions = new ExpressionBuilder(this::subquery);
    private final SelectBuilder selects = new SelectBuilder(this);

    Query query(QueryContext query) {
        return expressions.nesting.nested(query, () -> {
            List<CommonTable> tables = each(
                    query.commonTable(),
                    table -> new CommonTable(
                            Words.name(table.name()),
                            Words.names(table.names()),
                            table.MATERIALIZED() != null && table.NOT() == null,
                            expressions.nesting.chained(table, () -> query(table.query()))));
            Query body = body(query);
            if (!tables.isEmpty() && body instanceof With) {
                throw Errors.at(position(query.select()), Errors.SYNTAX_ERROR, "multiple WITH clauses not allowed");
            }
            return tables.isEmpty() ? body : new With(tables, body);
        });
    }

    /** Only the shape of the plan is shown, so options that add figures to that are refused, or have no effect. */
    Query explain(ExplainContext explain) {
        Map<String, String> options = Words.options(explain.optionList());
        Predicate<String> isOff = option -> options.getOrDefault(option, "").matches("(?i)off|false|0");
        for (String option : options.keySet()) {
            if (!EXPLAIN_OPTIONS.contains(option)
                    && !isOff.test(option)
                    && !options.get(option).equals("text")) {
                throw Errors.unsupported(position(explain), "EXPLAIN with " + option.toUpperCase(Locale.ROOT));
            }
        }
        if (!isOff.test("costs")) {
            throw ErrorFields.withHint(
                    Errors.unsupported(position(explain), "EXPLAIN with COSTS"), "Write EXPLAIN (COSTS OFF).");
        }
        return new Query.Explain(query(explain.query()), options.containsKey("analyze") && !isOff.test("analyze"));
    }

    private Query body(QueryContext query) {
        if (query.select() != null) {
            return selects.select(query.select());
        }
        if (query.insert() != null) {
            return insert(query.insert());
        }
        if (query.merge() != null) {
            return merge(query.merge());
        }
        UpdateContext update = query.update();
        if (update != null) {
            return new Update(
                    Words.table(update.relation()),
                    Words.optionalText(update.name()),
                    assignments(update.assignments()),
                    selects.from(update.fromItems()),
                    expressions.optional(update.where()),
                    returning(update.returning()));
        }
        DeleteContext delete = query.delete();
        return new Delete(
                Words.table(delete.relation()),
                Words.optionalText(delete.name()),
                selects.from(delete.fromItems()),
                expressions.optional(delete.where()),
                returning(delete.returning()));
    }

    private Query merge(MergeContext merge) {
        List<Query.MergeClause> clauses = new ArrayList<>();
        for (MergeClauseContext written : merge.mergeClause()) {
            Query.MergeClause clause = mergeClause(written);
            if (clauses.stream()
                    .anyMatch(earlier -> earlier.match() == clause.match() && earlier.condition() == null)) {
                throw Errors.error(
                        Errors.SYNTAX_ERROR, "unreachable WHEN clause specified after unconditional WHEN clause");
            }
            clauses.add(clause);
        }
        return new Query.Merge(
                Words.table(merge.relation()),
                Words.optionalText(merge.name()),
                selects.from(merge.fromItem()),
                expressions.build(merge.expr()),
                clauses,
                returning(merge.returning()));
    }

    private Query.MergeClause mergeClause(MergeClauseContext clause) {
        Query.Match match = clause.NOT() == null
                ? Query.Match.MATCHED
                : clause.SOURCE() != null ? Query.Match.NOT_MATCHED_BY_SOURCE : Query.Match.NOT_MATCHED_BY_TARGET;
        String verb = clause.DO() != null
                ? "nothing"
                : clause.getChild(clause.children.indexOf(clause.THEN()) + 1).getText();
        return new Query.MergeClause(
                match,
                expressions.optional(clause.expr()),
                Query.MergeAction.valueOf(Words.constantName(verb)),
                clause.assignments() == null ? List.of() : assignments(clause.assignments()),
                Words.names(clause.names()),
                clause.valuesRow() == null
                        ? List.of()
                        : expressions.list(clause.valuesRow().exprs()));
    }

    SortKey sortKey(SortKeyContext key) {
        boolean descending = key.DESC() != null;
        return new SortKey(
                expressions.build(key.expr()), descending, key.NULLS() == null ? descending : key.FIRST() != null);
    }

    /** A query in a place where only one that reads may stand. */
    Query subquery(QueryContext query) {
        if (query.select() == null) {
            throw Unsupported.syntaxError(query.getStart());
        }
        return query(query);
    }

    List<Target> targets(@Nullable TargetsContext targets) {
        return targets == null ? List.of() : each(targets.target(), this::target);
    }

    private Target target(TargetContext target) {
        String name = Words.optionalText(target.name());
        return target.star != null
                ? new Target(new Expression.Star(name, position(target)), null)
                : new Target(
                        expressions.build(target.expr()),
                        Words.optionalText(target.AS() == null ? target.bareLabel() : target.label()));
    }

    private List<Target> returning(@Nullable ReturningContext returning) {
        return returning == null ? List.of() : targets(returning.targets());
    }

    private Insert insert(InsertContext insert) {
        Source source = new ValuesSource(List.of(List.of()));
        if (insert.query() != null) {
            Query query = subquery(insert.query());
            // A bare VALUES list takes its types from the target columns, and may say DEFAULT.
            source = query instanceof Select select && select.bareSource() instanceof ValuesSource values
                    ? values
                    : new QuerySource(query);
        }
        return new Insert(
                Words.name(insert.qualifiedName()),
                Words.optionalText(insert.name()),
                Words.names(insert.names()),
                insert.OVERRIDING() != null,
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
