package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Drops a LEFT JOIN that can neither add rows nor give a value, and so locks nothing. A query with row marks reads all
 * its entries, and has no such join.
 */
final class JoinRemoval {
    private final JoinTree whole;
    private final Supplier<Stream<Expr>> outputs;
    private boolean removedAny;

    private JoinRemoval(JoinTree whole, Supplier<Stream<Expr>> outputs) {
        this.whole = whole;
        this.outputs = outputs;
    }

    /** The condition of one needless join may be all that reads another. */
    static JoinTree applied(JoinTree tree, Supplier<Stream<Expr>> outputs) {
        JoinRemoval removal = new JoinRemoval(tree, outputs);
        JoinTree smaller = removal.without(tree);
        return removal.removedAny ? applied(smaller, outputs) : tree;
    }

    private JoinTree without(JoinTree tree) {
        if (tree instanceof JoinTree.Inner inner) {
            return new JoinTree.Inner(inner.items().stream().map(this::without).toList(), inner.conditions());
        } else if (!(tree instanceof JoinTree.Outer join)) {
            return tree;
        } else if (isNeedless(join)) {
            removedAny = true;
            return without(join.left());
        } else {
            return new JoinTree.Outer(join.kind(), without(join.left()), without(join.right()), join.on());
        }
    }

    private boolean isNeedless(JoinTree.Outer join) {
        List<RangeEntry> entries = join.right().entries();
        if (join.kind() != JoinKind.LEFT || entries.size() != 1) {
            return false;
        }
        List<FromRow> rows = join.right().rows();
        Predicate<Expr> reads = each -> !Collections.disjoint(each.rows(), rows);
        List<Expr> own = Stream.concat(join.on().stream(), join.right().expressions())
                .filter(reads)
                .toList();
        if (Stream.concat(whole.expressions(), outputs.get()).filter(reads).count() > own.size()) {
            return false;
        }
        Set<Integer> fixed = new HashSet<>();
        for (Expr condition : own) {
            CompareExpr test = Exprs.asEquality(condition);
            CompareExpr key = test == null || reads.test(test.left()) ? test : test.commuted();
            if (key != null && key.left() instanceof ColumnValue column && !reads.test(key.right())) {
                fixed.add(column.column());
            }
        }
        return entries.get(0).isUniqueIn(fixed);
    }
}
