package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.access.AccessPath.Goal;
import io.tuplock.internal.sql.access.AccessPath.Price;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the ways to read one stored table. Mirrors set_plain_rel_pathlist. */
public final class AccessPaths {
    private final Settings settings;
    private final TableEstimate table;
    private final Terms terms;
    private final Selectivity shares;
    private @Nullable Set<Integer> columnsRead;

    /** {@code stored} is {@code named}, or one of its partitions or heirs. Expressions see its rows in {@code row}. */
    public AccessPaths(Catalog catalog, Settings settings, TableDef stored, TableDef named, FromRow row) {
        this.settings = settings;
        table = new TableEstimate(catalog, stored);
        terms = new Terms(named, row);
        shares = new Selectivity(table, terms);
    }

    /** Says that nothing but these columns is read, not even a TID to lock by, so that an index alone may serve. */
    public AccessPaths reading(Set<Integer> columns) {
        columnsRead = columns;
        return this;
    }

    /**
     * Every path that PostgreSQL would consider, in the order in which it would.
     *
     * @param conditions may read other rows, and then the path is to be run for each of those
     * @param loops how many runs are expected, which then share the cost of reading pages
     */
    public List<AccessPath> candidates(List<Expr> conditions, List<OrderKey> wanted, double loops) {
        Goal goal = new Goal(
                table.stored,
                terms.row(),
                table.stored.seenAs(terms.table()),
                AccessPath.inTestOrder(conditions),
                Costs.wholeRows(table.tuples * shares.of(conditions)));
        List<ScanKey> keys = keysOf(conditions);
        Set<String> fixed = new HashSet<>();
        keys.stream().filter(ScanKey::fixesSubject).forEach(key -> fixed.add(terms.name(key.subject())));
        int alwaysOrdered = (int) wanted.stream()
                .takeWhile(key -> fixed.contains(terms.name(key.value())))
                .count();

        double scan = table.pages * Costs.SEQUENTIAL_PAGE + table.tuples * (Costs.TUPLE + Costs.of(conditions));
        List<AccessPath> paths = new ArrayList<>();
        paths.add(new SeqPath(
                goal, new Price(0, scan, !settings.isOn("enable_seqscan")), table.realShare, alwaysOrdered, keys));
        List<AccessPath> bitmaps = new ArrayList<>();
        for (IndexMatch match : matches(conditions, keys)) {
            boolean narrows =
                    !match.keys().isEmpty() || !match.index().predicate().isEmpty();
            int forward = match.orderedKeys(terms, wanted, fixed, false);
            int backward = match.orderedKeys(terms, wanted, fixed, true);
            boolean indexOnly = covers(match.index().definition().spec());
            if (!narrows && !indexOnly && Math.max(forward, backward) == alwaysOrdered) {
                continue;
            }
            IndexCosts costs = new IndexCosts(table, shares, match, loops);
            List<Expr> rest = new ArrayList<>(conditions);
            rest.removeAll(match.conditions());
            double filter = Costs.of(rest);
            Price price = costs.ofIndexScan(filter, indexOnly, !settings.isOn("enable_indexscan"));
            paths.add(new IndexPath(goal, price, Math.max(forward, backward), match, backward > forward, indexOnly));
            if (narrows) {
                bitmaps.add(bitmap(goal, alwaysOrdered, List.of(costs), match.conditions()));
            }
        }
        for (Expr condition : conditions) {
            List<IndexCosts> arms = armsOf(condition, conditions, loops);
            if (!arms.isEmpty()) {
                bitmaps.add(bitmap(goal, alwaysOrdered, arms, List.of(condition)));
            }
        }
        bitmaps.stream().min(Comparator.comparingDouble(AccessPath::totalCost)).ifPresent(paths::add);
        keys.stream()
                .filter(TidPath::serves)
                .findFirst()
                .ifPresent(key -> paths.add(new TidPath(goal, key, !settings.isOn("enable_tidscan"), alwaysOrdered)));
        return paths;
    }

    private List<ScanKey> keysOf(List<Expr> conditions) {
        List<ScanKey> keys = new ArrayList<>();
        for (Expr condition : conditions) {
            ScanKey key = ScanKey.of(condition, terms.row());
            if (key != null) {
                keys.add(key);
            } else {
                TextPattern pattern = TextPattern.of(condition, terms.row());
                keys.addAll(pattern == null ? List.of() : keysOf(pattern.bounds()));
            }
        }
        return keys;
    }

    /** Of the indexes that hold every row which meets the conditions. */
    private List<IndexMatch> matches(List<Expr> conditions, List<ScanKey> keys) {
        List<IndexMatch> matches = new ArrayList<>();
        for (IndexShape index : table.indexes) {
            Implication implication = new Implication(terms, index.terms());
            if (index.predicate().stream().allMatch(part -> implication.holds(conditions, part))) {
                matches.add(IndexMatch.of(index, terms, keys));
            }
        }
        return matches;
    }

    /** The best index for each arm of an OR; none if it is no OR, or some arm has no index. */
    private List<IndexCosts> armsOf(Expr condition, List<Expr> conditions, double loops) {
        List<Expr> alternatives = ScanKey.alternatives(condition);
        List<IndexCosts> arms = new ArrayList<>();
        if (alternatives.size() == 1 || ScanKey.of(condition, terms.row()) != null) {
            return arms;
        }
        for (Expr alternative : alternatives) {
            List<Expr> own = Junction.conjuncts(alternative);
            Optional<IndexCosts> best =
                    matches(Stream.concat(own.stream(), conditions.stream()).toList(), keysOf(own)).stream()
                            .filter(match -> !match.keys().isEmpty())
                            .map(match -> new IndexCosts(table, shares, match, loops))
                            .min(Comparator.comparingDouble(arm -> IndexCosts.ofBitmapScan(List.of(arm), 0, 0, false)
                                    .total()));
            if (best.isEmpty()) {
                return List.of();
            }
            arms.add(best.get());
        }
        return arms;
    }

    private AccessPath bitmap(Goal goal, int orderedKeys, List<IndexCosts> arms, List<Expr> served) {
        Price price = IndexCosts.ofBitmapScan(
                arms, goal.rows(), Costs.of(goal.conditions()), !settings.isOn("enable_bitmapscan"));
        return new BitmapPath(
                goal, price, orderedKeys, arms.stream().map(arm -> arm.match).toList(), served);
    }

    private boolean covers(IndexDef.Spec index) {
        return columnsRead != null
                && settings.isOn("enable_indexonlyscan")
                && columnsRead.stream()
                        .map(column -> terms.table().columns().get(column).name())
                        .allMatch(name -> index.plainKeys().contains(name)
                                || index.included().contains(name));
    }

    /** Whether a condition on a table's row follows from another. */
    public static boolean implies(TableDef table, FromRow row, Expr given, Expr goal) {
        Terms terms = new Terms(table, row);
        return new Implication(terms, terms).holds(Junction.conjuncts(given), goal);
    }
}
