package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.optimizer.JoinTree.Inner;
import io.tuplock.internal.sql.optimizer.JoinTree.Outer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A flattened query, taken apart into entries, conditions, and the limits that outer joins put on both. A set of entries
 * is a {@code long}, with a bit for each. Mirrors initsplan.c.
 */
final class JoinProblem {
    static final int MAX_ENTRIES = 60;

    /**
     * A condition, to be tested as soon as the {@code required} entries are joined.
     *
     * @param once whether it reads none of them, so that one test serves for all their rows
     */
    record Clause(Expr condition, long required, boolean once) {}

    /**
     * A join whose right side must be complete, and whose left side must have at least these entries. A semi join's
     * conditions are also among the clauses or the equivalences.
     */
    record Special(JoinKind kind, long left, long right, List<Expr> on) {
        long nullable() {
            return kind == JoinKind.FULL ? left | right : kind == JoinKind.SEMI ? 0 : right;
        }
    }

    final List<RangeEntry> entries;
    final List<Clause> clauses = new ArrayList<>();
    final List<Special> specials = new ArrayList<>();
    final Equivalences equivalences = new Equivalences();
    private final Map<FromRow, Long> bits = new HashMap<>();
    private final long[] lateral;
    private final IdentityHashMap<JoinTree, Special> specialOf = new IdentityHashMap<>();

    JoinProblem(JoinTree tree) {
        entries = tree.entries();
        JoinTree.checkSize(entries.size());
        lateral = new long[entries.size()];
        for (int i = 0; i < lateral.length; i++) {
            for (FromRow row : entries.get(i).rows()) {
                bits.put(row, 1L << i);
            }
        }
        Arrays.setAll(lateral, i -> reads(entries.get(i).reads));
        findSpecials(tree);
        distribute(tree, List.of());
    }

    long reads(Expr expression) {
        return entriesOf(expression.rows());
    }

    long reads(List<? extends Expr> expressions) {
        long all = 0;
        for (Expr expression : expressions) {
            all |= reads(expression);
        }
        return all;
    }

    long entriesOf(List<FromRow> rows) {
        long all = 0;
        for (FromRow row : rows) {
            all |= bits.getOrDefault(row, 0L);
        }
        return all;
    }

    /** The entries that must be in place before these can be read. */
    long lateral(long members) {
        long all = 0;
        for (int i = 0; i < lateral.length; i++) {
            all |= (members >> i & 1) != 0 ? lateral[i] : 0;
        }
        return all & ~members;
    }

    /** The entries whose rows an outer join can make absent. */
    long nullable() {
        return specials.stream().mapToLong(Special::nullable).reduce(0, (a, b) -> a | b);
    }

    /** An equality with the entries of one side on its left and those of the other on its right, or null. */
    @Nullable
    CompareExpr asKey(Expr condition, long left, long right) {
        CompareExpr test = Exprs.asEquality(condition);
        if (test == null || !test.operandType().isOrdered()) {
            return null;
        }
        return isOver(test.left(), left) && isOver(test.right(), right)
                ? test
                : isOver(test.left(), right) && isOver(test.right(), left) ? test.commuted() : null;
    }

    boolean isOver(Expr expression, long members) {
        long reads = reads(expression);
        return reads != 0 && isSubset(reads, members);
    }

    static boolean isSubset(long part, long whole) {
        return (part & ~whole) == 0;
    }

    private void findSpecials(JoinTree tree) {
        if (tree instanceof Inner inner) {
            inner.items().forEach(this::findSpecials);
            reachOutside(reads(inner.conditions()), tree);
        } else if (tree instanceof Outer join) {
            findSpecials(join.left());
            findSpecials(join.right());
            reachOutside(reads(join.on()), tree);
            long left = entriesOf(join.left().rows());
            long right = entriesOf(join.right().rows());
            long needed = afterOuterJoins((reads(join.on()) | lateral(right)) & left, left);
            Special special = new Special(
                    join.kind(),
                    needed == 0 || join.kind() == JoinKind.FULL ? left : needed,
                    right,
                    new ArrayList<>(join.on()));
            specials.add(special);
            specialOf.put(join, special);
        }
    }

    /** A merged LATERAL subquery's condition may read entries outside the join that it belongs to. */
    private void reachOutside(long reads, JoinTree tree) {
        long scope = entriesOf(tree.rows());
        for (int i = 0; i < lateral.length; i++) {
            lateral[i] |= (scope >> i & 1) != 0 ? reads & ~scope : 0;
        }
    }

    /** Adds the outer joins within a scope that can make these entries absent, since those must be done first. */
    long afterOuterJoins(long reads, long scope) {
        long required = reads;
        for (Special special : specials) {
            if ((special.nullable() & reads) != 0 && isSubset(special.left | special.right, scope)) {
                required |= special.left | special.right;
            }
        }
        return required;
    }

    /** Places the conditions of a part of the query in which no row is absent unless all are, and then of those below. */
    private void distribute(JoinTree tree, List<Expr> implied) {
        List<Outer> below = new ArrayList<>();
        collect(new Inner(List.of(tree), implied), below);
        for (Outer join : below) {
            if (join.kind() == JoinKind.FULL) {
                distribute(join.left(), List.of());
                distribute(join.right(), List.of());
            } else {
                distribute(join.right(), constantsAcross(Objects.requireNonNull(specialOf.get(join))));
            }
        }
    }

    private void collect(JoinTree tree, List<Outer> below) {
        if (tree instanceof Inner inner) {
            inner.items().forEach(item -> collect(item, below));
            place(inner.conditions(), tree);
        } else if (tree instanceof Outer join) {
            if (join.kind() != JoinKind.FULL) {
                collect(join.left(), below);
            }
            if (join.kind() == JoinKind.SEMI) {
                collect(join.right(), below);
                place(join.on(), tree);
            } else {
                below.add(join);
            }
        }
    }

    private void place(List<Expr> conditions, JoinTree tree) {
        long scope = conditions.isEmpty() ? 0 : entriesOf(tree.rows());
        for (Expr condition : conditions) {
            long reads = reads(condition);
            long required = reads == 0 || !isSubset(reads, scope) ? scope : afterOuterJoins(reads, scope);
            CompareExpr test = Exprs.asEquality(condition);
            if (test == null
                    || required != reads
                    || isNullableWithin(reads, scope)
                    || !equivalences.absorb(test, reads(test.left()), reads(test.right()))) {
                clauses.add(new Clause(condition, required, reads == 0 && !condition.isVolatile()));
            }
        }
    }

    private boolean isNullableWithin(long reads, long scope) {
        for (Special special : specials) {
            if ((special.nullable() & reads) != 0 && isSubset(special.left | special.right, scope)) {
                return true;
            }
        }
        return false;
    }

    /** Where the left side of a key is a constant, the right side can be searched for that, and the key goes. */
    private List<Expr> constantsAcross(Special join) {
        List<Expr> implied = new ArrayList<>();
        for (Expr condition : List.copyOf(join.on)) {
            CompareExpr key = asKey(condition, join.left, join.right);
            Expr constant = key == null || isNullableWithin(reads(key.left()), join.left)
                    ? null
                    : equivalences.constantFor(key.left());
            if (key != null && constant != null) {
                implied.add(new CompareExpr(CompareExpr.Kind.EQUAL, key.right(), constant, key.operandType()));
                join.on.remove(condition);
            }
        }
        return implied;
    }
}
