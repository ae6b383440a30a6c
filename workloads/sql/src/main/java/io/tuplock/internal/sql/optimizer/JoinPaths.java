package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.AccessPath;
import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.OrderKey;
import io.tuplock.internal.sql.exec.FilterNode;
import io.tuplock.internal.sql.exec.HashJoin;
import io.tuplock.internal.sql.exec.JoinKind;
import io.tuplock.internal.sql.exec.JoinNode;
import io.tuplock.internal.sql.exec.MaterializeNode;
import io.tuplock.internal.sql.exec.MergeJoin;
import io.tuplock.internal.sql.exec.NestedLoop;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.optimizer.JoinProblem.Clause;
import io.tuplock.internal.sql.optimizer.JoinProblem.Special;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds the paths that join two sides, by each method and with either as the outer one. Mirrors joinpath.c. */
final class JoinPaths {
    private final JoinSearch search;
    private final JoinProblem problem;
    private final Optimizer optimizer;
    private final Rel joined;
    private final @Nullable Special special;

    /** What a pair of rows must meet to match. */
    private final List<Expr> conditions = new ArrayList<>();

    /** What is tested afterwards, on the rows that an outer join gives. */
    private final List<Expr> filters = new ArrayList<>();

    private final List<Expr> gates = new ArrayList<>();
    private final double matchedShare;

    JoinPaths(JoinSearch search, Rel joined, Rel left, Rel right, @Nullable Special special) {
        this.search = search;
        this.problem = search.problem;
        this.optimizer = search.optimizer;
        this.joined = joined;
        this.special = special;
        boolean isOuter = special != null && special.kind() != JoinKind.SEMI;
        if (special != null && isOuter) {
            conditions.addAll(special.on());
        }
        for (Clause clause : problem.clauses) {
            long required = clause.required();
            if (JoinProblem.isSubset(required, joined.members)
                    && (required & left.members) != 0
                    && (required & right.members) != 0) {
                (clause.once() ? gates : isOuter ? filters : conditions).add(clause.condition());
            }
        }
        conditions.addAll(problem.equivalences.between(left.members, right.members));
        List.of(conditions, filters, gates).forEach(joined::reads);
        JoinKind kind = special == null ? JoinKind.INNER : special.kind();
        matchedShare = kind == JoinKind.SEMI || kind == JoinKind.ANTI
                ? search.selectivity.ofMatched(conditions, left, right)
                : search.selectivity.ofPairs(conditions);
        if (joined.paths.isEmpty()) {
            joined.rows = PathCost.rows(size(kind, left.rows, right.rows) * search.selectivity.ofPairs(filters));
        }
    }

    private double size(JoinKind kind, double left, double right) {
        double pairs = left * right * matchedShare;
        return switch (kind) {
            case SEMI -> left * matchedShare;
            case ANTI -> left * (1 - matchedShare);
            case LEFT -> Math.max(pairs, left);
            case FULL -> Math.max(pairs, Math.max(left, right));
            default -> pairs;
        };
    }

    void addBothWays(JoinKind kind, Rel left, Rel right) {
        new Sides(kind, left, right).addPaths();
        new Sides(kind.commuted(), right, left).addPaths();
    }

    /** The join with its outer side settled. */
    private final class Sides {
        private final JoinKind kind;
        private final Rel outer;
        private final Rel inner;
        private final List<CompareExpr> keys = new ArrayList<>();
        private final List<Expr> others = new ArrayList<>();
        private final boolean innerIsUnique;
        private final boolean singleMatch;
        private final JoinCosts costs;

        Sides(JoinKind kind, Rel outer, Rel inner) {
            this.kind = kind;
            this.outer = outer;
            this.inner = inner;
            for (Expr condition : conditions) {
                CompareExpr key = problem.asKey(condition, outer.members, inner.members);
                if (key == null) {
                    others.add(condition);
                } else {
                    keys.add(key);
                }
            }
            innerIsUnique = inner.isMadeUnique
                    ? JoinProblem.isSubset(Objects.requireNonNull(special).left(), outer.members)
                    : !conditions.isEmpty() && search.isUnique(inner, side(CompareExpr::right));
            singleMatch = kind == JoinKind.SEMI || kind == JoinKind.ANTI || innerIsUnique;
            double pairs = search.selectivity.ofPairs(conditions);
            double matches = matchedShare > 0 ? Math.max(1, pairs * inner.rows / matchedShare) : 1;
            costs = new JoinCosts(kind, singleMatch, matchedShare, matches, search.selectivity.ofPairs(keys));
        }

        private List<Expr> side(Function<CompareExpr, Expr> side) {
            return keys.stream().map(side).toList();
        }

        void addPaths() {
            if ((outer.lateral & inner.members) != 0) {
                return;
            }
            boolean independent = (inner.lateral & outer.members) == 0;
            boolean keyless = kind == JoinKind.FULL && conditions.stream().allMatch(Constant.class::isInstance);
            if (independent
                    && !keys.isEmpty()
                    && kind != JoinKind.RIGHT_SEMI
                    && (others.isEmpty() || !kind.keepsUnmatchedInner())) {
                addMergeJoins(false);
                if (problem.equivalences.satisfies(search.order, order(CompareExpr::left, true))) {
                    addMergeJoins(true);
                }
            }
            if (!kind.keepsUnmatchedInner() && kind != JoinKind.RIGHT_SEMI) {
                addNestedLoops(independent);
            }
            if (independent && (!keys.isEmpty() || keyless)) {
                List<Path> hashed = inner.contenders();
                outer.contenders().forEach(a -> partners(a, hashed).forEach(b -> addHashJoin(a, b)));
            }
        }

        /** Only the cheapest outer path is tried with every inner one, or the pairs would multiply at each join. */
        @SuppressWarnings("ReferenceEquality") // The very path, not one like it.
        private List<Path> partners(Path a, List<Path> all) {
            return a == Optimizer.cheapest(outer.paths, 0) ? all : List.of(Optimizer.cheapest(inner.paths, 0));
        }

        private void addNestedLoops(boolean independent) {
            List<Path> lookups = lookups();
            // PostgreSQL sees that a search for an absent key ends early only if no Append lies over the index scans.
            boolean missesAreCheap = inner.entry instanceof TableEntry table && !table.hasParts();
            boolean orderServes = !search.order.isEmpty() || Long.bitCount(joined.members) < problem.entries.size();
            for (Path a : orderServes ? outer.paths : outer.contenders()) {
                partners(a, inner.paths).forEach(b -> addNestedLoop(a, b, conditions, false));
                lookups.forEach(b -> addNestedLoop(a, b, List.of(), missesAreCheap));
                if (a.rows() >= 2
                        && (innerIsUnique || !singleMatch)
                        && others.isEmpty()
                        && optimizer.isOn("enable_memoize")) {
                    double repeats =
                            lookups.isEmpty() ? 0 : search.selectivity.ofRepeats(side(CompareExpr::left), a.rows());
                    lookups.stream()
                            .filter(b -> b.footprint().isRepeatable())
                            .forEach(b -> addNestedLoop(a, JoinCosts.memoized(b, repeats), List.of(), false));
                }
                if (independent && optimizer.isOn("enable_material") && !inner.isMadeUnique) {
                    partners(a, inner.paths).stream()
                            .filter(b -> b.rescan() == null)
                            .forEach(b -> addNestedLoop(a, materialized(b), conditions, false));
                }
            }
        }

        /** The index scans of the inner table that search for the outer row's values. */
        private List<Path> lookups() {
            if (!(inner.entry instanceof TableEntry table) || conditions.isEmpty()) {
                return List.of();
            }
            List<Expr> moved = new ArrayList<>(others);
            keys.forEach(key -> moved.add(key.commuted()));
            // For a partition, PostgreSQL overlooks that the outer rows were made unique.
            double loops = outer.isMadeUnique && !table.hasParts()
                    ? outer.rows
                    : search.loops(problem.reads(moved) & outer.members);
            return table.lookups(inner.restrictions, moved, loops).stream()
                    .map(path -> search.gated(path, inner.gates))
                    .toList();
        }

        private Path materialized(Path path) {
            return path.keptBy(
                    path.cost().plus(0, 2 * Costs.OPERATOR * path.rows()),
                    source -> new MaterializeNode(optimizer.state, inner.input(source), true));
        }

        private void addNestedLoop(Path a, Path b, List<Expr> tested, boolean isLookup) {
            PathCost cost = costs.nestedLoop(a, b, perPair(tested), isLookup).unless(optimizer.isOn("enable_nestloop"));
            LockFootprint footprint = a.footprint()
                    .joined("loop", b.footprint(), visit(a, b.footprint().visit()), true);
            boolean canHash = !tested.isEmpty()
                    && (inner.lateral & outer.members) == 0
                    && b.footprint().isRepeatable()
                    && tested.stream().noneMatch(Expr::isVolatile);
            add(
                    List.of(a, b),
                    cost,
                    a.order(),
                    footprint,
                    () -> new NestedLoop(
                            optimizer.state,
                            join(a, b, List.of(), tested),
                            canHash ? keys : List.of(),
                            b.footprint().acts()));
        }

        private void addHashJoin(Path a, Path b) {
            double buckets = JoinCosts.buckets(b.rows());
            double bucket = inner.isMadeUnique
                    ? 1 / buckets
                    : keys.stream()
                            .mapToDouble(key -> search.selectivity.ofBucket(key.right(), buckets))
                            .min()
                            .orElse(1);
            PathCost cost =
                    costs.hashJoin(a, b, keys, bucket, perPair(others)).unless(optimizer.isOn("enable_hashjoin"));
            boolean peeks = !kind.keepsUnmatchedInner()
                    && (kind.keepsUnmatchedOuter()
                            || a.cost().startup() < b.cost().total());
            String order = visit(
                    a,
                    b.footprint()
                            .reordered("backwards " + b.footprint().visit())
                            .visit());
            LockFootprint footprint = a.footprint()
                    .joined(
                            "hash",
                            b.footprint().kept(),
                            kind.keepsUnmatchedInner() ? order + " and the rest" : order,
                            false);
            add(
                    List.of(a, b),
                    cost,
                    List.of(),
                    footprint,
                    () -> new HashJoin(optimizer.state, join(a, b, keys, others), peeks));
        }

        private List<OrderKey> order(Function<CompareExpr, Expr> side, boolean descending) {
            return side(side).stream()
                    .map(key -> new OrderKey(key, descending, descending))
                    .toList();
        }

        private void addMergeJoins(boolean descending) {
            List<OrderKey> outerOrder = order(CompareExpr::left, descending);
            List<OrderKey> innerOrder = order(CompareExpr::right, descending);
            List<Distinct.Overlap> parts = search.selectivity.ofMerge(keys.get(0), kind).stream()
                    .map(part -> descending ? part.reversed() : part)
                    .toList();
            boolean rereads = !outer.isMadeUnique && !(singleMatch && others.isEmpty());
            for (Path first : outer.paths) {

                // PostgreSQL looks for an inner side that is in order only if the outer one is.
                boolean presorted = problem.equivalences.satisfies(first.order(), outerOrder);

                Path a = inOrder(outer, first, outerOrder);
                for (Path second : presorted ? inner.paths : List.of(Optimizer.cheapest(inner.paths, 0))) {
                    Path b = inOrder(inner, second, innerOrder);
                    PathCost cost = costs.mergeJoin(a, b, keys, parts, rereads, perPair(others))
                            .unless(optimizer.isOn("enable_mergejoin"));
                    LockFootprint footprint = a.footprint()
                            .joined(
                                    "merge",
                                    b.footprint(),
                                    visit(a, b.footprint().visit()),
                                    false);
                    add(
                            List.of(), // It may stop early on either side.
                            cost,
                            kind.keepsUnmatchedInner() ? List.of() : a.order(),
                            footprint,
                            () -> new MergeJoin(optimizer.state, join(a, b, keys, others), descending));
                }
            }
        }

        private Path inOrder(Rel rel, Path path, List<OrderKey> order) {
            Path sorted = problem.equivalences.satisfies(path.order(), order)
                    ? path
                    : BlockPlanner.sorted(optimizer, rel, path, order, path.rows());
            return sorted.with(sorted.footprint().reordered(order.get(0).descending() ? "by key downward" : "by key"));
        }

        /** Which of several matches a semi join keeps shows in a recheck only if more than its keys are tested. */
        private String visit(Path a, String innerVisit) {
            boolean hidden = innerIsUnique || kind == JoinKind.ANTI || (kind == JoinKind.SEMI && others.isEmpty());
            return a.footprint().visit() + (hidden ? "" : innerVisit);
        }

        private double perPair(List<Expr> tested) {
            return Costs.TUPLE + PathCost.ofTesting(tested) + PathCost.ofTesting(filters);
        }

        private JoinNode.Join join(Path a, Path b, List<CompareExpr> served, List<Expr> tested) {
            return new JoinNode.Join(
                    kind,
                    outer.input(a.build()),
                    inner.input(b.build()),
                    served,
                    AccessPath.inTestOrder(tested),
                    singleMatch);
        }

        private void add(
                List<Path> read,
                PathCost cost,
                List<OrderKey> order,
                LockFootprint footprint,
                Supplier<RowSource> node) {
            LockFootprint whole = footprint.testing(conditions).testing(filters);
            Path path = Path.of(
                    joined.rows,
                    cost,
                    whole,
                    () -> FilterNode.perRow(optimizer.state, node.get(), AccessPath.inTestOrder(filters)));
            joined.add(search.gated(path.inOrder(order), gates), read);
        }
    }
}
