package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Negation;
import io.tuplock.internal.sql.optimizer.JoinTree.Inner;
import io.tuplock.internal.sql.optimizer.JoinTree.Outer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes what PostgreSQL always makes of a FROM and a WHERE. Inner joins become one list, an outer join whose NULLs a
 * condition rejects becomes an inner one, and IN, EXISTS and NOT EXISTS become joins. Mirrors prepjointree.c.
 */
final class Flattener {
    /** The rows of this query, as opposed to those of outer ones, which stand still while it runs. */
    private final Set<FromRow> level;

    private int entries;

    private Flattener(JoinTree tree) {
        level = new HashSet<>(tree.rows());
        entries = tree.entries().size();
    }

    static Inner flatten(JoinTree tree) {
        return new Flattener(tree).region(tree, Set.of(), List.of(), null);
    }

    /**
     * Flattens one side of an outer join, or the whole.
     *
     * @param present rows that a condition further up rejects if they are absent
     * @param on where the conditions go that read other rows than its own
     */
    private Inner region(JoinTree tree, Set<FromRow> present, List<Expr> given, @Nullable List<Expr> on) {
        List<JoinTree> items = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        gather(new Inner(List.of(tree), given), present, items, conditions);
        for (int i = items.size() - 1; i >= 0 && items.size() > 1; i--) {
            if (items.get(i) instanceof SourceEntry entry && entry.isFiller) {
                items.remove(i);
            }
        }
        List<FromRow> own = new Inner(items, List.of()).rows();
        List<Expr> kept = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            Expr condition = conditions.get(i);
            Sublink sublink = joinable(condition, own);
            if (sublink != null) {
                JoinKind kind = condition instanceof Negation ? JoinKind.ANTI : JoinKind.SEMI;
                items = List.of(join(kind, new Inner(items, List.of()), sublink, conditions));
            } else {
                (on == null || own.containsAll(ofLevel(condition)) ? kept : on).add(condition);
            }
        }
        return new Inner(items, kept);
    }

    private void gather(JoinTree tree, Set<FromRow> above, List<JoinTree> items, List<Expr> conditions) {
        if (tree instanceof Inner inner) {
            Set<FromRow> present = tree.entries().size() > 1 ? withRequired(above, inner.conditions()) : above;
            inner.items().forEach(item -> gather(item, present, items, conditions));
            conditions.addAll(inner.conditions());
        } else if (!(tree instanceof Outer join)) {
            items.add(tree);
        } else if (!Collections.disjoint(above, join.right().rows())) {
            gather(
                    join.kind() == JoinKind.FULL
                            ? new Outer(JoinKind.LEFT, /* left= */ join.right(), /* right= */ join.left(), join.on())
                            : new Inner(List.of(join.left(), join.right()), join.on()),
                    above,
                    items,
                    conditions);
        } else if (join.kind() == JoinKind.FULL
                && Collections.disjoint(above, join.left().rows())) {
            items.add(new Outer(
                    JoinKind.FULL,
                    region(join.left(), Set.of(), List.of(), null),
                    region(join.right(), Set.of(), List.of(), null),
                    join.on()));
        } else {
            List<Expr> on = new ArrayList<>();
            Inner left = region(join.left(), above, List.of(), null);
            items.add(new Outer(JoinKind.LEFT, left, region(join.right(), Set.of(), join.on(), on), on));
        }
    }

    private static Set<FromRow> withRequired(Set<FromRow> rows, List<Expr> conditions) {
        Set<FromRow> all = new HashSet<>(rows);
        conditions.forEach(condition -> all.addAll(Exprs.requiredRows(condition)));
        return all;
    }

    /** Mirrors convert_ANY_sublink_to_join and convert_EXISTS_sublink_to_join. */
    private @Nullable Sublink joinable(Expr condition, List<FromRow> available) {
        if (!((condition instanceof Negation not ? not.operand() : condition) instanceof Sublink sublink)
                || !available.containsAll(ofLevel(sublink))
                || entries + sublink.block.from().entries().size() > JoinProblem.MAX_ENTRIES) {
            return null;
        }
        if (sublink.kind == Expression.SubqueryKind.SET) {
            boolean ties = sublink.tests.stream()
                    .anyMatch(test -> !ofLevel(test.left()).isEmpty());
            return ties && !sublink.isVolatile() && !(condition instanceof Negation) ? sublink : null;
        }
        return sublink.fromReads != null
                        && Collections.disjoint(sublink.fromReads, level)
                        && sublink.block.from() instanceof Inner from
                        && from.conditions().stream()
                                .anyMatch(each -> !ofLevel(each).isEmpty())
                        && from.conditions().stream().noneMatch(Exprs::containsVolatile)
                ? sublink
                : null;
    }

    /** What a semi join asks of the outer row alone goes back among the outer {@code conditions}. */
    private Outer join(JoinKind kind, Inner left, Sublink sublink, List<Expr> conditions) {
        JoinTree from = sublink.block.from();
        List<FromRow> inner = from.rows();
        sublink.isJoined = true;
        level.addAll(inner);
        entries += from.entries().size();
        List<Expr> on = new ArrayList<>();
        Inner right = region(from, Set.of(), List.copyOf(sublink.tests), on);
        if (kind == JoinKind.SEMI) {
            Predicate<Expr> isOuter = each -> Collections.disjoint(each.rows(), inner);
            on.stream().filter(isOuter).forEach(conditions::add);
            on.removeIf(isOuter);
        }
        return new Outer(kind, left, right, on);
    }

    private List<FromRow> ofLevel(Expr expression) {
        return expression.rows().stream().filter(level::contains).toList();
    }
}
