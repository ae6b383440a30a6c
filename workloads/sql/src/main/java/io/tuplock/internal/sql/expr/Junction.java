package io.tuplock.internal.sql.expr;

import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** AND or OR, in three-valued logic. It stops at the first operand that decides it. */
public final class Junction extends Expr {
    private final boolean and;
    private final Expr[] operands;

    public Junction(boolean and, List<Expr> operands) {
        super(SqlType.BOOL, 0, false, operands);
        this.and = and;
        this.operands = operands.toArray(new Expr[0]);
    }

    public boolean isAnd() {
        return and;
    }

    public static Expr allOf(List<Expr> conjuncts) {
        return conjuncts.size() == 1 ? conjuncts.get(0) : new Junction(true, conjuncts);
    }

    /** The conditions that must all hold for this one to. */
    public static List<Expr> conjuncts(Expr condition) {
        if (!(condition instanceof Junction junction && junction.and)) {
            return List.of(condition);
        }
        List<Expr> all = new ArrayList<>();
        for (Expr operand : junction.operands) {
            all.addAll(conjuncts(operand));
        }
        return all;
    }

    @Override
    public @Nullable Object value() {
        boolean unknown = false;
        for (Expr operand : operands) {
            Object value = operand.value();
            if (value == null) {
                unknown = true;
            } else if ((Boolean) value != and) {
                return value;
            }
        }
        return unknown ? null : and;
    }

    @Override
    public boolean holds() {
        for (Expr operand : operands) {
            if (operand.holds() != and) {
                return !and;
            }
        }
        return and;
    }
}
