package io.tuplock.internal.sql.access;

import io.tuplock.internal.index.ColumnKey;
import io.tuplock.internal.index.IndexKey;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.sql.ast.Expressions;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.tuple.HeapTuple;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jctools.queues.MessagePassingQueue;
import org.jctools.queues.atomic.MpmcAtomicArrayQueue;

/**
 * The key of an index on expressions, of a partial or descending index, or of one whose values do not sort as their
 * stored bytes do.
 *
 * <p>Every backend calls it, and a bound expression serves one at a time, so each call borrows one from a pool.
 */
public final class ComputedKey implements IndexKey {
    /** An index's expressions, bound to a row of its table. */
    public record Evaluator(FromRow row, List<Expr> keys, Expr predicate) {}

    /** An evaluator that finds the pool full is dropped, and one is bound anew when the pool is empty. */
    private static final int MOST_IDLE = 64;

    private final Supplier<Evaluator> binder;
    private final TableDef table;
    private final IndexDef.Spec spec;
    private final FromRow.Origin origin;
    private final List<KeyColumn> keyColumns;
    private final MessagePassingQueue<Evaluator> idle = new MpmcAtomicArrayQueue<>(MOST_IDLE);

    private ComputedKey(TableDef table, IndexDef.Spec spec, Supplier<Evaluator> binder) {
        this.binder = binder;
        this.table = table;
        this.spec = spec;
        this.origin = table.seenAs(table);
        Evaluator first = binder.get();
        keyColumns = keyColumns(spec, first);
        idle.offer(first);
    }

    /** The engine's own key where that serves. Any backend may call the binder. */
    public static IndexKey of(TableDef table, IndexDef.Spec spec, Supplier<Evaluator> binder) {
        ComputedKey computed = new ComputedKey(table, spec, binder);
        return !spec.columns().isEmpty() && computed.keyColumns.stream().allMatch(KeyColumn::sortsAsStored)
                ? new ColumnKey(table.columnNumbers(spec.columns()))
                : computed;
    }

    static List<KeyColumn> keyColumns(IndexDef.Spec spec, Evaluator bound) {
        return IntStream.range(0, bound.keys.size())
                .mapToObj(i -> new KeyColumn(
                        bound.keys.get(i).type(), spec.directions().get(i)))
                .toList();
    }

    /** Expressions that are the caller's own. */
    Evaluator bind() {
        return binder.get();
    }

    @Override
    public boolean form(HeapTuple row, IndexTuple key) {
        // The relaxed calls never wait for a backend that has lost its core half-way through one.
        Evaluator evaluator = Objects.requireNonNullElseGet(idle.relaxedPoll(), binder);
        evaluator.row.set(row, origin);
        boolean included = evaluator.predicate.holds();
        key.clear();
        for (int i = 0; included && i < keyColumns.size(); i++) {
            keyColumns.get(i).add(key, evaluator.keys.get(i).value());
        }
        idle.relaxedOffer(evaluator);
        return included;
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
