package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.optimizer.JoinTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Analyses a FROM clause's joins, and keeps track of which names each part of it may use. Mirrors parse_clause.c. */
final class FromClause {
    /** A part of the clause, and the ranges that it gives. */
    record Item(JoinTree tree, List<NamespaceItem> ranges) {
        Item(JoinTree tree, NamespaceItem range) {
            this(tree, List.of(range));
        }
    }

    private final Planning planning;
    private final Scope scope;
    private final Locks locks;

    FromClause(Planning planning, Scope scope, Locks locks) {
        this.planning = planning;
        this.scope = scope;
        this.locks = locks;
    }

    /**
     * Analyses items that commas part.
     *
     * @param nullable whether an outer join further up can make all their rows absent
     */
    Item items(List<Query.From> items, boolean nullable) {
        JoinTree.checkSize(items.size());
        List<JoinTree> trees = new ArrayList<>();
        List<NamespaceItem> ranges = List.of();
        for (Query.From from : items) {
            Item item = item(from, ranges, nullable);
            trees.add(item.tree);
            ranges = together(ranges, item.ranges);
        }
        return new Item(new JoinTree.Inner(trees, List.of()), ranges);
    }

    static List<NamespaceItem> together(List<NamespaceItem> first, List<NamespaceItem> second) {
        List<NamespaceItem> all = new ArrayList<>(first);
        for (NamespaceItem range : second) {
            if (range.alias() != null
                    && first.stream().anyMatch(other -> range.alias().equals(other.alias()))) {
                throw Errors.error(Errors.DUPLICATE_ALIAS, "table name \"%s\" specified more than once", range.alias());
            }
            all.add(range);
        }
        return all;
    }

    /** @param earlier the ranges that LATERAL lets it read */
    private Item item(Query.From from, List<NamespaceItem> earlier, boolean nullable) {
        if (from.source() instanceof Query.JoinSource join) {
            Item joined = join(join, earlier, nullable);
            if (from.alias() == null) {
                return joined;
            }
            locks.refuseNamed(from.alias(), "a join");
            return new Item(joined.tree, visible(joined).renamed(from.alias(), from.columnAliases()));
        }
        scope.with(from.lateral() ? earlier : List.of());
        Item item = new FromItems(planning, scope, locks, nullable).analyse(from);
        item.ranges.forEach(scope::know);
        return item;
    }

    private Item join(Query.JoinSource join, List<NamespaceItem> earlier, boolean nullable) {
        Query.JoinType type = join.type();
        boolean keepsLeft = type == Query.JoinType.LEFT || type == Query.JoinType.FULL;
        boolean keepsRight = type == Query.JoinType.RIGHT || type == Query.JoinType.FULL;
        Item left = item(join.left(), earlier, nullable || keepsRight);
        List<NamespaceItem> lateral = keepsRight
                ? earlier
                : Stream.concat(earlier.stream(), left.ranges.stream()).toList();
        Item right = item(join.right(), lateral, nullable || keepsLeft);
        List<NamespaceItem> ranges = together(left.ranges, right.ranges);
        Expr on;
        if (join.natural() || !join.using().isEmpty()) {
            List<Expr> equalities = new ArrayList<>();
            NamespaceItem merged = using(join, visible(left), visible(right), equalities);
            ranges = Stream.concat(ranges.stream().map(NamespaceItem::hidingColumns), Stream.of(merged))
                    .toList();
            on = Junction.allOf(equalities);
        } else {
            on = new Binder(planning, scope.with(ranges)).in("JOIN conditions").condition(join.on(), "JOIN/ON");
        }
        JoinTree tree = type == Query.JoinType.INNER
                ? JoinTree.Inner.of(List.of(left.tree, right.tree), on)
                : JoinTree.Outer.of(JoinKind.valueOf(type.name()), left.tree, right.tree, on);
        return new Item(tree, ranges);
    }

    /** The columns that a star would give. */
    private static NamespaceItem visible(Item item) {
        List<NamespaceItem> ranges =
                item.ranges.stream().filter(range -> !range.qualifiedOnly()).toList();
        return NamespaceItem.computed(
                null,
                ranges.stream().flatMap(range -> range.columns().stream()).toList(),
                ranges.stream().flatMap(range -> range.values().stream()).toList(),
                item.tree.rows());
    }

    /** Each common column comes once, before the others. */
    private NamespaceItem using(Query.JoinSource join, NamespaceItem left, NamespaceItem right, List<Expr> equalities) {
        List<String> common = join.natural()
                ? names(left).stream().filter(names(right)::contains).toList()
                : Name.texts(join.using());
        List<ResultColumn> columns = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (String name : common) {
            if (!join.natural() && Collections.frequency(common, name) > 1) {
                throw Errors.error(
                        Errors.DUPLICATE_COLUMN, "column name \"%s\" appears more than once in USING clause", name);
            }
            List<Expr> pair = List.of(common(left, name, "left"), common(right, name, "right"));
            List<Expr> unified = planning.coercions.unify(pair, "JOIN/USING");
            equalities.add(new Binder(planning, scope).operators.compare("=", pair.get(0), pair.get(1)));
            values.add(
                    join.type() == Query.JoinType.FULL
                            ? CallBinder.coalesce(unified)
                            : unified.get(join.type() == Query.JoinType.RIGHT ? 1 : 0));
            columns.add(new ResultColumn(name, Coercions.typeOf(unified)));
        }
        for (NamespaceItem side : List.of(left, right)) {
            for (int i = 0; i < side.columns().size(); i++) {
                if (!common.contains(side.columns().get(i).name())) {
                    columns.add(side.columns().get(i));
                    values.add(side.values().get(i));
                }
            }
        }
        return NamespaceItem.computed(null, columns, values, List.of());
    }

    private static Expr common(NamespaceItem side, String name, String which) {
        int count = Collections.frequency(names(side), name);
        if (count == 0) {
            throw Errors.error(
                    Errors.UNDEFINED_COLUMN,
                    "column \"%s\" specified in USING clause does not exist in %s table",
                    name,
                    which);
        } else if (count > 1) {
            throw Errors.error(
                    Errors.AMBIGUOUS_COLUMN,
                    "common column name \"%s\" appears more than once in %s table",
                    name,
                    which);
        }
        return side.values().get(names(side).indexOf(name));
    }

    private static List<String> names(NamespaceItem range) {
        return range.columns().stream().map(ResultColumn::name).toList();
    }
}
