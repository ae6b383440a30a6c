package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.exec.FromRows;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.RowSource;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The join of some entries, and the paths to it that are worth keeping, like a RelOptInfo. */
final class Rel {
    private static final int MAX_PATHS = 12;

    /** A bit for each entry. */
    final long members;

    /** The other entries that it reads, which must be on the outer side of a nested loop. */
    final long lateral;

    final List<FromRow> fromRows;
    final List<Path> paths = new ArrayList<>();
    private final Set<FromRow> dependsOn = new LinkedHashSet<>();
    private final IdentityHashMap<Path, List<Path>> inputs = new IdentityHashMap<>();
    private final Equivalences equivalences;
    private final boolean startupMatters;
    double rows;

    /** For a single entry: that, and the conditions on it alone. */
    @Nullable
    RangeEntry entry;

    List<Expr> restrictions = List.of();

    /** And those that one test settles for all its rows. */
    List<Expr> gates = List.of();

    /** Whether it is the inner side of a semi join, with one row left for each key. */
    boolean isMadeUnique;

    Rel(long members, long lateral, List<FromRow> fromRows, Equivalences equivalences, boolean startupMatters) {
        this.members = members;
        this.lateral = lateral & ~members;
        this.fromRows = fromRows;
        this.equivalences = equivalences;
        this.startupMatters = startupMatters;
    }

    Rel joinedTo(Rel other) {
        List<FromRow> both = Stream.concat(fromRows.stream(), other.fromRows.stream())
                .distinct()
                .toList();
        Rel joined = new Rel(members | other.members, lateral | other.lateral, both, equivalences, startupMatters);
        joined.dependOn(dependsOn);
        joined.dependOn(other.dependsOn);
        return joined;
    }

    /** The same entries, with further rows computed from them, and as yet no path. */
    Rel extended(List<FromRow> more) {
        return joinedTo(new Rel(0, 0, more, equivalences, startupMatters));
    }

    void reads(List<? extends Expr> expressions) {
        expressions.forEach(each -> dependOn(each.rows()));
    }

    private void dependOn(Collection<FromRow> read) {
        for (FromRow row : read) {
            if (!fromRows.contains(row)) {
                dependsOn.add(row);
            }
        }
    }

    NodeInput input(RowSource source) {
        return new NodeInput(source, new FromRows(fromRows), List.copyOf(dependsOn));
    }

    /** The paths that may be the best where their order is of no use. */
    List<Path> contenders() {
        Path best = Optimizer.cheapest(paths, 0);
        return paths.stream()
                .filter(path ->
                        path.cost().total() <= Optimizer.MARGIN * best.cost().total()
                                || path.cost().startup() < best.cost().startup()
                                || path.footprint().outlives(best.footprint()))
                .toList();
    }

    /** Adds a join that reads these paths to their end. */
    void add(Path path, List<Path> read) {
        inputs.put(path, read);
        add(path);
    }

    void add(Path path) {
        for (Path old : paths) {
            if (dominates(old, path)) {
                return;
            }
        }
        paths.removeIf(old -> dominates(path, old));
        paths.add(path);
        if (paths.size() > (Long.bitCount(members) > 3 ? MAX_PATHS / 2 : MAX_PATHS)) {
            paths.remove(Collections.max(
                    paths,
                    Comparator.comparingInt((Path each) -> each.cost().disabled())
                            .thenComparingDouble(each -> each.cost().total())));
        }
    }

    private boolean dominates(Path path, Path other) {
        PathCost cost = path.cost();
        if (!equivalences.satisfies(path.order(), other.order())
                || cost.disabled() > other.cost().disabled()) {
            return false;
        } else if (cost.disabled() < other.cost().disabled()) {
            return true;
        } else if (startupMatters && cost.startup() > other.cost().startup() * PathCost.FUZZ) {
            return false;
        } else if (path.footprint().equals(other.footprint())) {
            return !other.cost().beats(cost);
        }
        // An error in the cost of an input that both read changes both alike, so the margin is only for the rest.
        double margin = (Optimizer.MARGIN - PathCost.FUZZ) * (cost.total() - sharedCost(path, other));
        return cost.total() * PathCost.FUZZ + margin < other.cost().total()
                && !other.footprint().outlives(path.footprint());
    }

    @SuppressWarnings("ReferenceEquality") // The very path, not one like it.
    private double sharedCost(Path path, Path other) {
        List<Path> theirs = inputs.getOrDefault(other, List.of());
        double shared = inputs.getOrDefault(path, List.of()).stream()
                .filter(input -> theirs.stream().anyMatch(each -> each == input))
                .mapToDouble(input -> input.cost().total())
                .sum();
        return Math.min(shared, path.cost().total());
    }
}
