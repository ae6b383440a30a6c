package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A FROM clause with its conditions. */
public sealed interface JoinTree permits JoinTree.Inner, JoinTree.Outer, RangeEntry {
    /** Every combination of its items' rows for which the conditions hold. */
    record Inner(List<JoinTree> items, List<Expr> conditions) implements JoinTree {
        public static Inner of(List<JoinTree> items, Expr condition) {
            return new Inner(items, Exprs.conjuncts(condition));
        }
    }

    /** A LEFT, FULL, SEMI or ANTI join. */
    record Outer(JoinKind kind, JoinTree left, JoinTree right, List<Expr> on) implements JoinTree {
        public static Outer of(JoinKind kind, JoinTree left, JoinTree right, Expr on) {
            return kind == JoinKind.RIGHT
                    ? new Outer(JoinKind.LEFT, right, left, Exprs.conjuncts(on))
                    : new Outer(kind, left, right, Exprs.conjuncts(on));
        }
    }

    static void checkSize(int entries) {
        if (entries > JoinProblem.MAX_ENTRIES) {
            throw Errors.error(
                    Errors.STATEMENT_TOO_COMPLEX, "a query can join at most %s tables", JoinProblem.MAX_ENTRIES);
        }
    }

    default List<RangeEntry> entries() {
        if (this instanceof RangeEntry entry) {
            return List.of(entry);
        }
        List<RangeEntry> entries = new ArrayList<>();
        children().forEach(child -> entries.addAll(child.entries()));
        return entries;
    }

    default List<FromRow> rows() {
        List<FromRow> rows = new ArrayList<>();
        entries().forEach(entry -> rows.addAll(entry.rows()));
        return rows;
    }

    /** Its conditions, and what its entries read of other rows. */
    default Stream<Expr> expressions() {
        List<Expr> own = this instanceof Inner inner
                ? inner.conditions
                : this instanceof Outer outer ? outer.on : ((RangeEntry) this).reads;
        return Stream.concat(own.stream(), children().stream().flatMap(JoinTree::expressions));
    }

    private List<JoinTree> children() {
        return this instanceof Inner inner
                ? inner.items
                : this instanceof Outer outer ? List.of(outer.left, outer.right) : List.of();
    }
}
