package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The inner rows of a join, by their keys. */
final class HashedRows implements ExecutorRun.Participant {
    private final PlanState state;
    private final NodeInput inner;
    private final List<Expr> outerKeys;
    private final List<Expr> innerKeys;
    private final KeptRows kept;
    private final Map<@Nullable Object[], List<HeldRow>> table;
    private final @Nullable Object[] key;

    /** The keys have the outer side on their left. */
    HashedRows(PlanState state, NodeInput inner, List<CompareExpr> keys) {
        this.state = state;
        this.inner = inner;
        outerKeys = keys.stream().map(CompareExpr::left).toList();
        innerKeys = keys.stream().map(CompareExpr::right).toList();
        kept = new KeptRows(state, inner.reading(innerKeys).dependsOn());
        table = new TreeMap<>(
                Values.rowOrder(keys.stream().map(CompareExpr::operandType).toList()));
        key = new Object[keys.size()];
        state.participants.add(this);
    }

    /** Reads the inner side, unless what it read before still holds. */
    void load() {
        if (!kept.renew()) {
            return;
        }
        table.clear();
        RowSource source = inner.source();
        for (source.open(); source.next(); ) {
            HeldRow row = kept.add(inner.rows().hold(HeldRow.evaluate(innerKeys)));
            if (!Values.hasNull(row.keys)) {
                table.computeIfAbsent(row.keys, absent -> new ArrayList<>(1)).add(row);
            }
        }
        source.close();
    }

    /** Those with the outer row's keys, in the order that they were read in. */
    List<HeldRow> find() {
        state.charge(Step.HASH_LOOKUP, 1);
        Expr.evaluate(outerKeys, key);
        return Values.hasNull(key) ? List.of() : table.getOrDefault(key, List.of());
    }

    boolean hasKeys() {
        return !table.isEmpty();
    }

    List<HeldRow> all() {
        return kept.rows();
    }

    /** Those that found no match, bucket by bucket. */
    List<HeldRow> unmatched() {
        List<HeldRow> rows = new ArrayList<>(all());
        rows.removeIf(row -> row.matched);
        Collections.reverse(rows);
        List<SqlType> types = innerKeys.stream().map(Expr::type).toList();
        if (HashOrder.knows(types)) {
            rows.sort(Comparator.comparingInt(row -> HashOrder.joinBucket(types, row.keys, all().size())));
        }
        return rows;
    }

    @Override
    public void release() {
        table.clear();
    }
}
