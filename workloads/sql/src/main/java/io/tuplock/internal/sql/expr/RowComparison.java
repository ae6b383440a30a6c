package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An inequality of two rows that are spelled out. The first pair of fields that differ decides it. */
public final class RowComparison extends Expr {
    private final CompareExpr.Kind kind;
    private final List<CompareExpr> pairs;

    /** Each pair is compared by this same kind. */
    public RowComparison(CompareExpr.Kind kind, List<CompareExpr> pairs) {
        super(SqlType.BOOL, 0, false, List.copyOf(pairs));
        this.kind = kind;
        this.pairs = pairs;
    }

    public CompareExpr.Kind kind() {
        return kind;
    }

    public List<CompareExpr> pairs() {
        return pairs;
    }

    @Override
    public @Nullable Object value() {
        for (int i = 0; i < pairs.size(); i++) {
            CompareExpr pair = pairs.get(i);
            Object left = pair.left().value();
            Object right = pair.right().value();
            if (left == null || right == null) {
                return null;
            }
            int order = Values.compare(pair.operandType(), left, right);
            if (order != 0) {
                return kind.accepts(order);
            }
        }
        return kind.accepts(0);
    }
}
