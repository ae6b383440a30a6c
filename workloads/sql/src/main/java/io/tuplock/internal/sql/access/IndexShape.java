package io.tuplock.internal.sql.access;

import io.tuplock.internal.page.Page;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An index as the planner sees it, like IndexOptInfo.
 *
 * @param keyNames the {@linkplain Terms name} of each key column
 * @param predicate the conditions of a partial index, over the row of {@code terms}
 */
record IndexShape(
        IndexDef definition, List<String> keyNames, List<KeyColumn> columns, Terms terms, List<Expr> predicate) {

    /** At six bytes each, on a page that is nine tenths full. */
    private static final double TIDS_PER_LEAF = 0.9 * Page.SIZE / 6;

    /** Equal values of these may have different bytes. */
    private static final Set<TypeId> NOT_DEDUPLICATED =
            EnumSet.of(TypeId.NUMERIC, TypeId.FLOAT4, TypeId.FLOAT8, TypeId.INTERVAL);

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

    /**
     * How many leaves PostgreSQL's would have. Unlike ours it stores a key that recurs once, with a list of TIDs.
     * How often keys recur is known only from ANALYZE.
     */
    double leaves(TableEstimate table, double entries) {
        int leaves = definition.index().peekLeaves();
        if (leaves == 1
                || entries < 1
                || !definition.spec().included().isEmpty()
                || columns.stream()
                        .anyMatch(column ->
                                NOT_DEDUPLICATED.contains(column.type().id())
                                        || column.type().isArray())) {
            return leaves;
        }
        double keys = 1;
        for (String name : keyNames) {
            keys *= table.statistics(name) == null ? entries : Math.max(1, table.distinct(name));
        }
        return isUnique() ? leaves : Math.min(leaves, Math.ceil(entries / TIDS_PER_LEAF + leaves * keys / entries));
    }
}
