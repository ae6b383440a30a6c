package io.tuplock.internal.sql.ddl;

import io.tuplock.internal.index.IndexKey;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.plan.Planner;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key of an index on expressions, of a partial index, or of one whose equal values may differ in their bytes, as
 * 1.0 and 1.00 do. A row that a partial index leaves out counts as having a NULL key.
 *
 * <p>Every backend calls it, and a bound expression serves one at a time, so each call borrows one from a pool.
 */
final class ComputedKey implements IndexKey {
    private record Evaluator(FromRow row, Expr predicate, List<Expr> keys) {}

    private final Planner planner;
    private final TableDef table;
    private final IndexDef.Spec spec;
    private final FromRow.Origin origin;
    private final List<SqlType> types;
    private final Queue<Evaluator> idle = new ConcurrentLinkedQueue<>();

    ComputedKey(Planner planner, TableDef table, IndexDef.Spec spec) {
        this.planner = planner;
        this.table = table;
        this.spec = spec;
        this.origin = table.seenAs(table);
        Evaluator first = newEvaluator();
        types = first.keys.stream().map(Expr::type).toList();
        idle.add(first);
    }

    private Evaluator newEvaluator() {
        FromRow row = new FromRow();
        List<Expr> keys = spec.keys().stream()
                .map(key -> planner.indexKey(table, row, key))
                .toList();
        return new Evaluator(row, planner.indexPredicate(table, row, spec.where()), keys);
    }

    private @Nullable Object[] keyOf(HeapTuple tuple) {
        Evaluator evaluator = Objects.requireNonNullElseGet(idle.poll(), this::newEvaluator);
        @Nullable Object[] key = new Object[types.size()];
        evaluator.row.set(tuple, origin);
        if (evaluator.predicate.holds()) {
            Expr.evaluate(evaluator.keys, key);
        }
        idle.add(evaluator);
        return key;
    }

    @Override
    public boolean hasNull(HeapTuple tuple) {
        return Values.hasNull(keyOf(tuple));
    }

    @Override
    public int hash(HeapTuple tuple) {
        @Nullable Object[] key = keyOf(tuple);
        int hash = 0;
        for (int i = 0; i < key.length; i++) {
            hash = 31 * hash + types.get(i).hash(Objects.requireNonNull(key[i]));
        }
        return hash;
    }

    @Override
    public boolean equal(HeapTuple a, HeapTuple b) {
        return Values.rowOrder(types).compare(keyOf(a), keyOf(b)) == 0;
    }

    @Override
    public int[] columns() {
        return table.columnNumbers(Stream.concat(spec.keys().stream(), Stream.ofNullable(spec.where()))
                .flatMap(expression -> Expressions.columnNames(expression).stream())
                .distinct()
                .toList());
    }

    @Override
    public boolean isPlainColumns() {
        return !spec.columns().isEmpty();
    }
}
