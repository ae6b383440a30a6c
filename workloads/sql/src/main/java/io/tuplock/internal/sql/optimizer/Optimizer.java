package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Estimates;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.PlanState;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The choosing of one statement's plan. */
public final class Optimizer {
    /** A path that costs no more than this many times the best may be the one that PostgreSQL takes. */
    static final double MARGIN = 1.02;

    /** The rows of a FROM and a WHERE. */
    public record Joined(NodeInput input, double rows) {}

    final PlanState state;
    final Estimates estimates;
    final List<Sublink> sublinks = new ArrayList<>();
    private final Settings settings;
    private final int planNumber;
    private final Map<RangeEntry, String> labels = new HashMap<>();
    private int plans = 1;
    private boolean hasCloseCall;

    /** Plan 0 is the likeliest. Each of the others differs from it in one choice. */
    public Optimizer(PlanState state, int planNumber) {
        this.state = state;
        this.settings = state.session().settings();
        this.planNumber = planNumber;
        this.estimates = new Estimates(state.catalog());
    }

    /** Plans a SELECT whose rows go to the client, or {@code feedsChange}. */
    public CommonTable.Planned select(QueryBlock block, boolean feedsChange) {
        return new BlockPlanner(this, block, 0).best(feedsChange);
    }

    /** Plans the rows that a statement changes. Its other expressions are {@code outputs}. */
    public Joined rowsToChange(JoinTree from, Supplier<Stream<Expr>> outputs) {
        Rel rel = new JoinSearch(this, from, List.of(), 0, outputs).result;
        Path path = choose(rel.paths, 0, true);
        return new Joined(rel.input(path.build()), path.rows());
    }

    /** Plans the subqueries that have not become joins, each before those inside it. */
    public void planSublinks() {
        for (int i = sublinks.size() - 1; i >= 0; i--) {
            if (!sublinks.get(i).isJoined) {
                sublinks.get(i).evaluation();
            }
        }
    }

    /** How many plans that lock differently the statement has. */
    public int plans() {
        return plans;
    }

    /** Whether any of the others costs so nearly the same that PostgreSQL may take it on the tables as they are. */
    public boolean hasCloseCall() {
        return hasCloseCall;
    }

    boolean isOn(String setting) {
        return settings.isOn(setting);
    }

    String label(RangeEntry entry) {
        return labels.computeIfAbsent(entry, absent -> "#" + labels.size());
    }

    static Path cheapest(List<Path> paths, double wanted) {
        Path best = paths.get(0);
        for (Path path : paths) {
            boolean whole = wanted <= 0
                    || wanted >= path.rows()
                    || path.cost().disabled() != best.cost().disabled();
            if (whole ? path.cost().beats(best.cost()) : spent(path, wanted) < spent(best, wanted)) {
                best = path;
            }
        }
        return best;
    }

    /**
     * Takes the cheapest path, and counts as other plans those that would lock differently. Statistics that are out of
     * date can make PostgreSQL rerun a subquery at any true cost, so such a path always counts. So does the scan that one ANALYZE would
     * make the cheapest.
     */
    Path choose(List<Path> paths, double wanted, boolean orderMatters) {
        Path best = cheapest(paths, wanted);
        if (paths.size() == 1) {
            return best;
        }
        Path chosen = best;
        List<LockFootprint> seen = new ArrayList<>(List.of(best.footprint()));
        for (Path path : paths.stream()
                .sorted(Comparator.comparingDouble(each -> spent(each, wanted)))
                .toList()) {
            boolean close = spent(path, wanted) <= MARGIN * spent(best, wanted);
            if (path.cost().disabled() == best.cost().disabled()
                    && (close || seen.stream().allMatch(path.footprint()::outlives))
                    && seen.stream().noneMatch(other -> other.isLike(path.footprint(), orderMatters))) {
                seen.add(path.footprint());
                hasCloseCall |= close;
                chosen = plans++ == planNumber ? path : chosen;
            }
        }
        return chosen;
    }

    private static double spent(Path path, double wanted) {
        return path.cost().fraction(wanted, path.rows());
    }
}
