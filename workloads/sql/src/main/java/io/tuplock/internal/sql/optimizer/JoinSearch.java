package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.FilterNode;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.expr.ColumnValue;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.JoinProblem.Clause;
import io.tuplock.internal.sql.optimizer.JoinProblem.Special;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the paths to a FROM and a WHERE, from those to ever larger joins of its entries. Mirrors joinrels.c. */
final class JoinSearch {
    /** With more entries than this, the joins are done in the order that they were written in. */
    private static final int MAX_SEARCHED = 7;

    final JoinProblem problem;
    final JoinEstimates selectivity;
    final Rel result;

    /** The order that was asked for, without the keys that conditions make constant. */
    final List<OrderKey> order;

    final Optimizer optimizer;
    private final List<Rel> bases = new ArrayList<>();
    private final Map<Long, Rel> joins = new HashMap<>();
    private final IdentityHashMap<Special, Optional<Rel>> uniques = new IdentityHashMap<>();

    /**
     * @param wanted see {@link PathCost#fraction}
     * @param outputs the query's other expressions
     */
    JoinSearch(
            Optimizer optimizer, JoinTree from, List<OrderKey> order, double wanted, Supplier<Stream<Expr>> outputs) {
        this.optimizer = optimizer;
        JoinTree tree = Flattener.flatten(from);
        problem = new JoinProblem(tree);
        selectivity = new JoinEstimates(problem, bases);
        this.order = order.isEmpty()
                ? order
                : order.stream().filter(key -> !isConstant(key.value())).toList();
        for (int i = 0; i < problem.entries.size(); i++) {
            bases.add(base(i, wanted, () -> Stream.concat(tree.expressions(), outputs.get())));
        }
        problem.specials.removeIf(this::matchesOnce);
        Rel whole = bases.size() == 1 ? bases.get(0) : bases.size() <= MAX_SEARCHED ? search() : asWritten(tree);
        if (whole == null) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    problem.specials.stream().anyMatch(special -> special.kind() == JoinKind.FULL)
                            ? "FULL JOIN is only supported with merge-joinable or hash-joinable join conditions"
                            : "this arrangement of LATERAL and outer joins is not supported");
        }
        result = whole;
    }

    /** Of the paths that need no sort, the one that gives its first row soonest. */
    Optional<Path> quickestInOrder() {
        List<Path> ordered = result.paths.stream()
                .filter(path -> problem.equivalences.satisfies(path.order(), order))
                .toList();
        return ordered.isEmpty() ? Optional.empty() : Optional.of(Optimizer.cheapest(ordered, 1));
    }

    private boolean isConstant(Expr value) {
        return value instanceof Constant
                || (problem.equivalences.constantFor(value) != null
                        && (problem.reads(value) & problem.nullable()) == 0);
    }

    private Rel base(int number, double wanted, Supplier<Stream<Expr>> uses) {
        RangeEntry entry = problem.entries.get(number);
        long bit = 1L << number;
        Rel rel = new Rel(bit, problem.lateral(bit), entry.rows(), problem.equivalences, wanted > 0);
        List<Expr> conditions = new ArrayList<>();
        List<Expr> gates = new ArrayList<>();
        for (Clause clause : problem.clauses) {
            if (clause.required() == bit) {
                (clause.once() ? gates : conditions).add(clause.condition());
            }
        }
        conditions.addAll(problem.equivalences.restrictions(bit));
        rel.entry = entry;
        rel.restrictions = conditions;
        rel.gates = gates;
        rel.reads(entry.reads);
        rel.reads(conditions);
        rel.reads(gates);
        boolean alone = problem.entries.size() == 1 && order.isEmpty();
        boolean single = isUnique(rel, List.of());
        if (entry instanceof TableEntry
                && (!single || conditions.stream().anyMatch(each -> each.isVolatile() || each.runsQuery()))) {
            optimizer.noteSearch();
        }
        for (Path path : entry.paths(new RangeEntry.Request(conditions, usefulOrders(bit), alone ? wanted : 0, uses))) {
            LockFootprint footprint = single ? path.footprint().ofOneRow() : path.footprint();
            // Counting its tables changes all of a join's estimates, so one scan's cost does not tell its plan then.
            rel.add(gated(
                    path.with(problem.entries.size() == 1 ? footprint : footprint.winningOnceCounted(false)), gates));
        }
        rel.rows = rel.paths.get(0).rows();
        return rel;
    }

    Path gated(Path path, List<Expr> gates) {
        return gates.isEmpty()
                ? path
                : path.under(path.cost(), source -> FilterNode.once(optimizer.state, source, gates));
    }

    /** As much of the query's own order as the entry has, and those in which a merge join could take the entry. */
    private List<List<OrderKey>> usefulOrders(long entry) {
        List<List<OrderKey>> orders = new ArrayList<>();
        List<OrderKey> own = order.stream()
                .map(key -> new OrderKey(
                        problem.equivalences.within(key.value(), entry), key.descending(), key.nullsFirst()))
                .takeWhile(key -> problem.reads(key.value()) == entry)
                .toList();
        if (!own.isEmpty()) {
            orders.add(own);
        }
        for (int i = 0; i < problem.entries.size() && problem.entries.size() > 1; i++) {
            long other = 1L << i;
            List<Expr> conditions = new ArrayList<>(problem.equivalences.between(entry, other & ~entry));
            problem.specials.stream()
                    .filter(special -> special.kind() != JoinKind.SEMI)
                    .forEach(special -> conditions.addAll(special.on()));
            List<Expr> keys = conditions.stream()
                    .flatMap(condition -> Stream.ofNullable(problem.asKey(condition, entry, other & ~entry)))
                    .map(CompareExpr::left)
                    .toList();
            if (!keys.isEmpty()) {
                orders.add(GroupPaths.ascending(keys));
            }
        }
        return orders;
    }

    /** Whether a single entry has at most one row for given values of these expressions. */
    boolean isUnique(Rel rel, List<Expr> keys) {
        if (rel.entry == null) {
            return false;
        }
        Set<Integer> columns = new HashSet<>();
        List<Expr> fixed = new ArrayList<>(keys);
        for (Expr restriction : rel.restrictions) {
            CompareExpr test = Exprs.asEquality(restriction);
            if (test != null && problem.reads(test.right()) == 0) {
                fixed.add(test.left());
            }
        }
        for (Expr value : fixed) {
            if (value instanceof ColumnValue column) {
                columns.add(column.column());
            }
        }
        return rel.entry.isUniqueIn(columns);
    }

    /** A semi join that can find no second match is an inner join, which may be done in any order. */
    private boolean matchesOnce(Special join) {
        return join.kind() == JoinKind.SEMI
                && Long.bitCount(join.right()) == 1
                && isUnique(bases.get(Long.numberOfTrailingZeros(join.right())), innerKeys(join));
    }

    private List<Expr> innerKeys(Special join) {
        return join.on().stream()
                .flatMap(condition -> Stream.ofNullable(problem.asKey(condition, join.left(), join.right())))
                .map(CompareExpr::right)
                .toList();
    }

    private @Nullable Rel search() {
        Rel whole = search(false);
        return whole != null ? whole : search(true);
    }

    /** Entries that no condition ties are joined only for want of anything better. */
    private @Nullable Rel search(boolean anyPair) {
        joins.clear();
        List<List<Rel>> bySize = new ArrayList<>(List.of(List.of(), bases));
        for (int size = 2; size <= bases.size(); size++) {
            Set<Rel> made = new LinkedHashSet<>();
            for (int smaller = 1; smaller <= size / 2; smaller++) {
                for (Rel a : bySize.get(size - smaller)) {
                    for (Rel b : bySize.get(smaller)) {
                        boolean fresh = (a.members & b.members) == 0 && (2 * smaller < size || a.members < b.members);
                        if (fresh && (anyPair || areTied(a.members, b.members) || isLoose(a) || isLoose(b))) {
                            Optional.ofNullable(join(a, b)).ifPresent(made::add);
                        }
                    }
                }
            }
            bySize.add(List.copyOf(made));
        }
        return bySize.get(bases.size()).stream().findFirst().orElse(null);
    }

    private boolean isLoose(Rel rel) {
        return !areTied(rel.members, ~rel.members);
    }

    private boolean areTied(long a, long b) {
        return problem.equivalences.connects(a, b)
                || (problem.lateral(a) & b) != 0
                || (problem.lateral(b) & a) != 0
                || Stream.concat(
                                problem.clauses.stream()
                                        .filter(clause -> !clause.once())
                                        .map(Clause::required),
                                problem.specials.stream().map(special -> special.left() | special.right()))
                        .anyMatch(both -> (both & a) != 0 && (both & b) != 0);
    }

    private @Nullable Rel asWritten(JoinTree tree) {
        if (tree instanceof RangeEntry entry) {
            return bases.get(problem.entries.indexOf(entry));
        }
        List<Rel> rest = new ArrayList<>();
        for (JoinTree part : tree instanceof JoinTree.Outer join
                ? List.of(join.left(), join.right())
                : ((JoinTree.Inner) tree).items()) {
            Rel rel = asWritten(part);
            if (rel == null) {
                return null;
            }
            rest.add(rel);
        }
        Rel joined = rest.remove(0);
        while (joined != null && !rest.isEmpty()) {
            long members = joined.members;
            Rel next = rest.stream()
                    .filter(rel -> areTied(members, rel.members) && JoinProblem.isSubset(rel.lateral, members))
                    .findFirst()
                    .orElse(rest.get(0));
            rest.remove(next);
            joined = join(joined, next);
        }
        return joined;
    }

    /** Adds the paths that join two sets of entries. Returns null if that would change the result, or cannot be run. */
    private @Nullable Rel join(Rel a, Rel b) {
        optimizer.state.session().backend().heap().interrupts().check();
        long both = a.members | b.members;
        Special match = null;
        for (Special special : problem.specials) {
            if (!constrains(special, a.members, b.members)) {
                continue;
            }
            Rel left = b.members == special.right() ? a : b;
            boolean isRight = (both & ~left.members) == special.right();
            if (match != null
                    || !isRight
                    || !(JoinProblem.isSubset(special.left(), left.members) || unique(special) != null)) {
                return null;
            }
            match = special;
        }
        Rel joined = joins.computeIfAbsent(both, absent -> a.joinedTo(b));
        if (match == null) {
            new JoinPaths(this, joined, a, b, null).addBothWays(JoinKind.INNER, a, b);
        } else {
            Rel left = b.members == match.right() ? a : b;
            Rel right = b.members == match.right() ? b : a;
            Rel unique = unique(match);
            if (JoinProblem.isSubset(match.left(), left.members)) {
                new JoinPaths(this, joined, left, right, match).addBothWays(match.kind(), left, right);
            }
            if (unique != null) {
                new JoinPaths(this, joined, left, right, match).addBothWays(JoinKind.INNER, left, unique);
            }
        }
        return joined.paths.isEmpty() ? null : joined;
    }

    private static boolean constrains(Special special, long a, long b) {
        long both = a | b;
        long whole = special.left() | special.right();
        long closed = special.kind() == JoinKind.FULL ? whole : special.right();
        long done = special.kind() == JoinKind.SEMI ? special.right() : whole;
        boolean isDone = (JoinProblem.isSubset(done, a) && a != special.right())
                || (JoinProblem.isSubset(done, b) && b != special.right());
        return (closed & both) != 0
                && !isDone
                && !JoinProblem.isSubset(both, special.right())
                && !(special.kind() == JoinKind.FULL && JoinProblem.isSubset(both, special.left()));
    }

    /** The right side of a semi join on equalities, with one row left for each key, so that it can drive the join. */
    private @Nullable Rel unique(Special join) {
        return uniques.computeIfAbsent(join, this::makeUnique).orElse(null);
    }

    private Optional<Rel> makeUnique(Special join) {
        List<Expr> keys = innerKeys(join);
        Rel right = Long.bitCount(join.right()) == 1
                ? bases.get(Long.numberOfTrailingZeros(join.right()))
                : joins.get(join.right());
        if (join.kind() != JoinKind.SEMI
                || right == null
                || right.lateral != 0
                || keys.isEmpty()
                || keys.size() < join.on().size()) {
            return Optional.empty();
        }
        Rel unique = right.extended(List.of());
        unique.reads(keys);
        unique.isMadeUnique = true;
        unique.rows = selectivity.groups(keys, right.rows);
        List<Path> paths = new GroupPaths(optimizer, keys, unique.rows, unique::input)
                .distinct(Optimizer.cheapest(right.paths, 0));
        unique.add(Collections.min(
                        paths,
                        Comparator.comparingInt((Path path) -> path.cost().disabled())
                                .thenComparingDouble(path -> path.cost().total()))
                .inOrder(List.of()));
        return Optional.of(unique);
    }

    /** How often a scan that reads these entries is run: once for each row of the smallest. */
    double loops(long outer) {
        return bases.stream()
                .filter(base -> (base.members & outer) != 0)
                .mapToDouble(base -> base.rows)
                .min()
                .orElse(1);
    }
}
