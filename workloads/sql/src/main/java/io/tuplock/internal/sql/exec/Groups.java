package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are told apart by their keys. They come out in the order of the keys, or in that of PostgreSQL's hash table,
 * since the order decides which row a statement locks first.
 */
public final class Groups<G> {
    /** The strategy that sorts. Any other is the number of groups that the planner expects in a hash table. */
    public static final int SORTED = 0;

    private final List<SqlType> types;
    private final int strategy;
    private final TreeMap<@Nullable Object[], G> byKey;
    private final List<@Nullable Object[]> arrivals = new ArrayList<>();
    private boolean lastWasNew;

    Groups(List<Expr> keys, int strategy) {
        this.types = keys.stream().map(Expr::type).toList();
        this.strategy = strategy;
        this.byKey = new TreeMap<>(Values.rowOrder(types));
    }

    @Nullable
    G find(@Nullable Object[] key) {
        return byKey.get(key);
    }

    G findOrAdd(@Nullable Object[] key, Supplier<G> first) {
        G group = byKey.get(key);
        lastWasNew = group == null;
        if (group == null) {
            HeldRows.check(byKey.size() + 1, key);
            group = first.get();
            byKey.put(key, group);
            arrivals.add(key);
        }
        return group;
    }

    Collection<G> inOrder() {
        return strategy == SORTED || !HashOrder.knows(types)
                ? byKey.values()
                : HashOrder.ofGroups(types, arrivals, strategy, lastWasNew).stream()
                        .map(key -> Objects.requireNonNull(byKey.get(key)))
                        .toList();
    }
}
