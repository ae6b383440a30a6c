package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code operand op ANY (set)}, which is also what IN means. The set's value is a list. */
public final class AnyOf extends Expr {
    /** A list that is at least this long, and comes again, is worth sorting. */
    private static final int SORT_THRESHOLD = 8;

    /** A subquery, and the cast that makes each of its values an item of the set. */
    public record Joined(Expr subquery, UnaryOperator<@Nullable Object> conversion) {}

    private final CompareExpr.Kind kind;
    private final Expr operand;
    private final Expr set;
    private final SqlType operandType;
    private final @Nullable Joined joined;
    private @Nullable List<?> lastList;
    private @Nullable Set<Object> sorted;
    private boolean sortedHasNull;

    public AnyOf(CompareExpr.Kind kind, Expr operand, Expr set, SqlType operandType, @Nullable Joined joined) {
        super(SqlType.BOOL, 1, false, List.of(operand, set));
        this.kind = kind;
        this.operand = operand;
        this.set = set;
        this.operandType = operandType;
        this.joined = joined;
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

    /** The subquery that gives the set, if PostgreSQL would join to it. */
    public @Nullable Expr subquery() {
        return joined == null ? null : joined.subquery;
    }

    /** Whether the comparison holds between a value of the operand and one item of the set. */
    public boolean matches(@Nullable Object value, @Nullable Object item) {
        return value != null && item != null && kind.accepts(Values.compare(operandType, value, item));
    }

    /** The same for the operand as it is now, and an item as the subquery gives it. */
    public boolean matchesUnconverted(@Nullable Object item) {
        return matches(
                operand.value(), Objects.requireNonNull(joined).conversion.apply(item));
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
            } else if (matches(value, item)) {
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
