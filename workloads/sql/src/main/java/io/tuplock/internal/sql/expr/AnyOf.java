package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** {@code operand op ANY (set)}, which is also what IN means. The set's value is a list. */
public final class AnyOf extends Expr {
    /** A list that is at least this long, and comes again, is worth sorting. */
    private static final int SORT_THRESHOLD = 8;

    private final CompareExpr.Kind kind;
    private final Expr operand;
    private final Expr set;
    private final SqlType operandType;

    private @Nullable List<?> lastList;
    private @Nullable Set<Object> sorted;
    private boolean sortedHasNull;

    public AnyOf(CompareExpr.Kind kind, Expr operand, Expr set, SqlType operandType) {
        super(SqlType.BOOL, 1, false, List.of(operand, set));
        this.kind = kind;
        this.operand = operand;
        this.set = set;
        this.operandType = operandType;
    }

    public CompareExpr.Kind kind() {
        return kind;
    }

    public Expr operand() {
        return operand;
    }

    public Expr set() {
        return set;
    }

    public AnyOf withOperand(Expr other) {
        return new AnyOf(kind, other, set, operandType);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // The same list, not an equal one, is what can be told quickly.
    public @Nullable Object value() {
        Object value = operand.value();
        if (!(set.value() instanceof List<?> items)) {
            return null;
        }
        if (value == null) {
            return items.isEmpty() ? false : null;
        }
        if (items == lastList && kind == CompareExpr.Kind.EQUAL && items.size() >= SORT_THRESHOLD) {
            return lookUp(value, items);
        }
        lastList = items;
        sorted = null;
        boolean unknown = false;
        for (Object item : items) {
            if (item == null) {
                unknown = true;
            } else if (kind.accepts(Values.compare(operandType, value, item))) {
                return true;
            }
        }
        return unknown ? null : false;
    }

    private @Nullable Object lookUp(Object value, List<?> items) {
        if (sorted == null) {
            sorted = new TreeSet<>((a, b) -> Values.compare(operandType, a, b));
            items.stream().filter(Objects::nonNull).forEach(sorted::add);
            sortedHasNull = items.stream().anyMatch(Objects::isNull);
        }
        if (sorted.contains(value)) {
            return true;
        }
        return sortedHasNull ? null : false;
    }
}
