package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.CompareExpr.Kind;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Proves that one condition follows from others, which is when a partial index holds every row that a scan wants. */
record Implication(Terms givenTerms, Terms goalTerms) {
    /** False means only that there is no simple proof. */
    boolean holds(List<Expr> given, Expr goal) {
        List<Expr> parts = Junction.conjuncts(goal);
        if (parts.size() != 1) {
            return parts.stream().allMatch(part -> holds(given, part));
        }
        List<Expr> ways = ScanKey.alternatives(parts.get(0));
        return (ways.size() > 1 && ways.stream().anyMatch(way -> holds(given, way)))
                || given.stream().anyMatch(condition -> follows(condition, parts.get(0)));
    }

    private boolean follows(Expr condition, Expr goal) {
        List<Expr> cases = ScanKey.alternatives(condition);
        if (cases.size() > 1) {
            return cases.stream().allMatch(each -> holds(Junction.conjuncts(each), goal));
        }
        if (!condition.isVolatile() && givenTerms.name(condition).equals(goalTerms.name(goal))) {
            return true;
        }
        ScanKey known = ScanKey.of(condition, givenTerms.row());
        ScanKey wanted = ScanKey.of(goal, goalTerms.row());
        return known != null
                && wanted != null
                && known.form() != ScanKey.Form.ROW
                && wanted.form() != ScanKey.Form.ROW
                && givenTerms.name(known.subject()).equals(goalTerms.name(wanted.subject()))
                && follows(known, wanted);
    }

    private static boolean follows(ScanKey known, ScanKey wanted) {
        if (wanted.form() == ScanKey.Form.NULL_TEST || known.form() == ScanKey.Form.NULL_TEST) {
            boolean knownNull = known.form() == ScanKey.Form.NULL_TEST && known.isEquality();
            return wanted.form() == ScanKey.Form.NULL_TEST && wanted.isEquality() == knownNull;
        }
        if (!(known.value() instanceof Constant) || !(wanted.value() instanceof Constant)) {
            return false;
        }
        return constants(known).stream()
                .allMatch(limit -> constants(wanted).stream()
                        .anyMatch(other -> follows(
                                known.kind(),
                                wanted.kind(),
                                Values.compare(known.subject().type(), limit, other))));
    }

    /** Whether {@code x known a} gives {@code x wanted b}, where {@code order} compares a with b. */
    private static boolean follows(Kind known, Kind wanted, int order) {
        for (int side = -1; side <= 1; side++) {
            // An x on that side of a is on the same side of b, unless b is on that side too: then it may be anywhere.
            boolean anywhere = side != 0 && side == -Integer.signum(order);
            if (known.accepts(side) && (anywhere || !wanted.accepts(side == 0 ? order : side))) {
                return false;
            }
        }
        return true;
    }

    private static List<Object> constants(ScanKey key) {
        Object value = key.value().value();
        List<?> items = key.form() == ScanKey.Form.LIST && value instanceof List<?> list
                ? list
                : Collections.singletonList(value);
        List<Object> present = new ArrayList<>();
        items.stream().filter(Objects::nonNull).forEach(present::add);
        return present;
    }
}
