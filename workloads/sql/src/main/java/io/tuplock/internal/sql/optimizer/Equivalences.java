package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sets of expressions that a query's equalities make equal. A constant in one of them applies to every member, and
 * any two members can join. Mirrors equivclass.c.
 */
final class Equivalences {
    /** An expression, and the one entry that it reads; none for a constant. */
    private record Member(Expr value, long entry) {}

    private static final class EqualSet {
        final SqlType type;
        final List<Member> members = new ArrayList<>();
        final List<Expr> constants = new ArrayList<>();

        EqualSet(SqlType type) {
            this.type = type;
        }

        CompareExpr equality(Expr left, Expr right) {
            return new CompareExpr(CompareExpr.Kind.EQUAL, left, right, type);
        }

        @Nullable
        Member firstIn(long entries) {
            for (Member member : members) {
                if ((member.entry & entries) != 0) {
                    return member;
                }
            }
            return null;
        }
    }

    private final List<EqualSet> sets = new ArrayList<>();
    private final Map<Object, EqualSet> byMember = new HashMap<>();

    /** Takes over an equality whose sides read these entries, if it can. */
    boolean absorb(CompareExpr test, long left, long right) {
        SqlType family = Exprs.family(test.operandType());
        if (Long.bitCount(left) > 1
                || Long.bitCount(right) > 1
                || left == right
                || !family.equals(Exprs.family(test.left().type()))
                || !family.equals(Exprs.family(test.right().type()))) {
            return false;
        }
        if (left == 0 || right == 0) {
            setOf(left == 0 ? test.right() : test.left(), left | right, test.operandType())
                    .constants
                    .add(left == 0 ? test.left() : test.right());
            return true;
        }
        EqualSet kept = setOf(test.left(), left, test.operandType());
        EqualSet merged = setOf(test.right(), right, test.operandType());
        if (kept != merged) {
            kept.members.addAll(merged.members);
            kept.constants.addAll(merged.constants);
            merged.members.forEach(member -> byMember.put(Exprs.identity(member.value), kept));
            sets.remove(merged);
        }
        return true;
    }

    private EqualSet setOf(Expr value, long entry, SqlType type) {
        return byMember.computeIfAbsent(Exprs.identity(value), absent -> {
            EqualSet set = new EqualSet(type);
            set.members.add(new Member(value, entry));
            sets.add(set);
            return set;
        });
    }

    /** The equalities that hold within one entry. */
    List<Expr> restrictions(long entry) {
        List<Expr> restrictions = new ArrayList<>();
        for (EqualSet set : sets) {
            Expr previous = null;
            for (Member member : set.members) {
                if (member.entry == entry) {
                    set.constants.forEach(constant -> restrictions.add(set.equality(member.value, constant)));
                    if (set.constants.isEmpty() && previous != null) {
                        restrictions.add(set.equality(previous, member.value));
                    }
                    previous = member.value;
                }
            }
        }
        return restrictions;
    }

    /** The equalities to test where two sets of entries are joined. */
    List<Expr> between(long left, long right) {
        List<Expr> conditions = new ArrayList<>();
        for (EqualSet set : sets) {
            Member a = set.firstIn(left);
            Member b = set.firstIn(right);
            if (a != null && b != null && set.constants.isEmpty()) {
                conditions.add(set.equality(a.value, b.value));
            }
        }
        return conditions;
    }

    boolean connects(long left, long right) {
        return sets.stream().anyMatch(set -> set.firstIn(left) != null && set.firstIn(right) != null);
    }

    @Nullable
    Expr constantFor(Expr value) {
        EqualSet set = byMember.get(Exprs.identity(value));
        return set == null || set.constants.isEmpty() ? null : set.constants.get(0);
    }

    /** An expression over one entry that is equal to this one, if there is another than itself. */
    Expr within(Expr value, long entry) {
        EqualSet set = byMember.get(Exprs.identity(value));
        Member member = set == null ? null : set.firstIn(entry);
        return member == null ? value : member.value;
    }

    /** Whether rows in one order are also in another. */
    boolean satisfies(List<OrderKey> order, List<OrderKey> wanted) {
        return commonKeys(order, wanted) == wanted.size();
    }

    /** How many keys two orders begin with alike. */
    int commonKeys(List<OrderKey> order, List<OrderKey> wanted) {
        int shorter = Math.min(order.size(), wanted.size());
        for (int i = 0; i < shorter; i++) {
            OrderKey a = order.get(i);
            OrderKey b = wanted.get(i);
            if (a.descending() != b.descending()
                    || a.nullsFirst() != b.nullsFirst()
                    || !key(a.value()).equals(key(b.value()))) {
                return i;
            }
        }
        return shorter;
    }

    private Object key(Expr value) {
        Object identity = Exprs.identity(value);
        EqualSet set = byMember.get(identity);
        return set == null ? identity : set;
    }
}
