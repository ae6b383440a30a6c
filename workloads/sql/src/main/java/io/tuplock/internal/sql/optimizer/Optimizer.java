package io.tuplock.internal.sql.optimizer;

import io.tuplock.internal.sql.access.Costs;
import io.tuplock.internal.sql.access.Estimates;
import io.tuplock.internal.sql.exec.NodeInput;
import io.tuplock.internal.sql.exec.OrderWatch;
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

    /**
     * What the choosing has found.
     *
     * @param plans how many plans that lock differently the statement has
     * @param closeCall whether PostgreSQL may well take another than the first, which differs in more than the order of its rows
     * @param planningCost what PostgreSQL reckons for making the plan
     * @param onlyLooksUpKeys whether each table gives at most one row, by a unique key, so that no estimate changes the locks
     */
    public record Verdict(int plans, boolean closeCall, double cost, double planningCost, boolean onlyLooksUpKeys) {}

    private static final double PLANNING_PER_ENTRY = 1000 * Costs.OPERATOR;

    final PlanState state;
    final Estimates estimates;
    final List<Sublink> sublinks = new ArrayList<>();
    private final Settings settings;
    private final int planNumber;
    private final Map<RangeEntry, String> labels = new HashMap<>();
    private int plans = 1;
    private boolean hasCloseCall;
    private boolean callsVolatile;
    private double cost;
    private boolean onlyLooksUpKeys = true;

    /** How many tables, subqueries and functions the statement reads. */
    int entries;

    /** Plan 0 is the likeliest. Each of the others differs from it in one choice. */
    public Optimizer(PlanState state, int planNumber) {
        this.state = state;
        this.settings = state.session().settings();
        this.planNumber = planNumber;
        this.estimates = new Estimates(state.catalog());
    }

    /** Plans a SELECT whose rows are only shown, unless their {@code orderMatters} to what is locked. */
    public CommonTable.Planned select(QueryBlock block, boolean orderMatters) {
        BlockPlanner planner = new BlockPlanner(this, block, 0);
        planner.onlyShown = !orderMatters;
        return planner.best(orderMatters);
    }

    /** Plans the rows that a statement changes. Its other expressions are {@code outputs}. */
    public Joined rowsToChange(JoinTree from, Supplier<Stream<Expr>> outputs) {
        Rel rel = new JoinSearch(this, from, List.of(), 0, outputs).result;
        addCost(rel.paths, 0);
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

    public Verdict verdict() {
        return new Verdict(plans, hasCloseCall, cost, PLANNING_PER_ENTRY * (entries + 1), onlyLooksUpKeys);
    }

    public void noteVolatileCall() {
        callsVolatile = true;
    }

    /** Notes a table of which more than one row may be read. */
    void noteSearch() {
        onlyLooksUpKeys = false;
    }

    /** Whether what the statement's subqueries give, and in which order, can decide what is locked. */
    public boolean actsOnRows() {
        return callsVolatile || state.write() != null || state.parameters().inRoutine();
    }

    /** Takes the paths of a query that runs by itself, and so adds to the statement's cost. */
    void addCost(List<Path> paths, double wanted) {
        cost += spent(cheapest(paths, wanted), wanted);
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
     * make the cheapest. Whether another order alone is a difference is left for the rows to show.
     */
    Path choose(List<Path> paths, double wanted, boolean orderMatters) {
        Path best = cheapest(paths, wanted);
        if (paths.size() == 1) {
            return best;
        }
        Path chosen = best;
        boolean orderInDoubt = false;
        List<LockFootprint> seen = new ArrayList<>(List.of(best.footprint()));
        for (Path path : paths.stream()
                .sorted(Comparator.comparingDouble(each -> spent(each, wanted)))
                .toList()) {
            boolean close = spent(path, wanted) <= MARGIN * spent(best, wanted);
            if (path.cost().disabled() == best.cost().disabled()
                    && (close || seen.stream().allMatch(path.footprint()::outlives))
                    && seen.stream().noneMatch(other -> other.isLike(path.footprint(), orderMatters))) {
                seen.add(path.footprint());
                boolean mayWin = close && !losesTie(path, best);
                if (best.footprint().isLike(path.footprint(), false)) {
                    orderInDoubt |= mayWin;
                } else {
                    hasCloseCall |= mayWin
                            || (path.footprint().reruns() && !best.footprint().reruns());
                }
                chosen = plans++ == planNumber ? path : chosen;
            }
        }
        return orderInDoubt ? chosen.through(source -> new OrderWatch(state, source)) : chosen;
    }

    /** Where totals are about the same, PostgreSQL takes the path that starts sooner, so a late one must be clearly cheaper. */
    private static boolean losesTie(Path path, Path best) {
        PathCost cost = path.cost();
        return cost.total() >= best.cost().total()
                && cost.startup() - best.cost().startup() > (MARGIN - 1) * cost.total();
    }

    private static double spent(Path path, double wanted) {
        return path.cost().fraction(wanted, path.rows());
    }
}
