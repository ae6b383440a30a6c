package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;

/**
 * An index as the planner sees it, like IndexOptInfo.
 *
 * @param keyNames the {@linkplain Terms name} of each key column
 * @param predicate the conditions of a partial index, over the row of {@code terms}
 */
record IndexShape(
        IndexDef definition, List<String> keyNames, List<KeyColumn> columns, Terms terms, List<Expr> predicate) {

    static IndexShape of(IndexDef index, TableDef table) {
        IndexDef.Spec spec = index.spec();
        if (index.index().key() instanceof ComputedKey computed) {
            ComputedKey.Evaluator bound = computed.bind();
            Terms terms = new Terms(table, bound.row());
            return new IndexShape(
                    index,
                    bound.keys().stream().map(terms::name).toList(),
                    ComputedKey.keyColumns(spec, bound),
                    terms,
                    spec.where() == null ? List.of() : Junction.conjuncts(bound.predicate()));
        }
        Terms terms = new Terms(table, new FromRow());
        List<String> names = new ArrayList<>();
        List<KeyColumn> columns = new ArrayList<>();
        for (int column : index.index().key().columns()) {
            SqlType type = table.columns().get(column).type();
            names.add(terms.columnName(column, type));
            columns.add(new KeyColumn(type, IndexDef.Direction.ASCENDING));
        }
        return new IndexShape(index, names, columns, terms, List.of());
    }

    boolean isUnique() {
        return definition.spec().kind().isUnique();
    }

    /** As PostgreSQL would count them: with a page of metadata, and no root until there is an entry. */
    double pages(TableDef table) {
        int leaves = definition.index().peekLeaves();
        return table.relation().peekPageCount() == 0
                ? 1
                : 1 + leaves + definition.index().peekHeight();
    }
}
