package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.PlanState;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A query and its cached plan, which is made again whenever the catalog has changed. Mirrors plancache.c. */
public final class PreparedQuery {
    private final Planner planner;
    private final Function<Planning, QueryNode> analysis;
    private final StatementParameters parameters;
    private final List<SqlType> parameterTypes;
    private final List<ResultColumn> columns;
    private Plan plan;

    /** @param number which of the statement's {@code plans} it is */
    private record Plan(PlanState state, QueryNode root, int number, int plans, boolean closeCall) {}

    PreparedQuery(Planner planner, StatementParameters parameters, Function<Planning, QueryNode> analysis) {
        this.planner = planner;
        this.analysis = analysis;
        this.parameters = parameters;
        plan = plan(0);
        parameterTypes = parameters.types();
        columns = plan.root.columns();
    }

    public List<SqlType> parameterTypes() {
        return parameterTypes;
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    public QueryNode root() {
        return plan.root;
    }

    public PlanState state() {
        return plan.state;
    }

    /** Takes the table locks for one execution, and leaves a plan that is valid under them. */
    public void lock(@Nullable Object[] values) {
        Settings settings = planner.session.settings();
        boolean custom = settings.forcesCustomPlans() && !parameterTypes.isEmpty();
        boolean pruneFirst = custom || settings.prunesBeforeLocking();
        for (boolean stale = custom; stale || !plan.state.lockTables(values, pruneFirst); stale = false) {
            Plan fresh = plan(0);
            if (!types(fresh.root.columns()).equals(types(columns))) {
                throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
            }
            plan = fresh;
        }
        PlanChooser chooser = planner.chooser;
        int number = chooser == null || plan.plans == 1 ? 0 : chooser.choose(plan.plans, plan.closeCall);
        for (boolean other = number != plan.number; other; other = !plan.state.lockTables(values, pruneFirst)) {
            plan = plan(number);
        }
    }

    private Plan plan(int number) {
        Set<Query.CommonTable> readTwice = Collections.newSetFromMap(new IdentityHashMap<>());
        while (true) {
            Planning planning =
                    new Planning(planner, planner.session.catalog().current(), parameters, number, readTwice);
            try {
                QueryNode root = analysis.apply(planning);
                return new Plan(
                        planning.state, root, number, planning.optimizer.plans(), planning.optimizer.hasCloseCall());
            } catch (Planning.Outdated e) {
                // The locks taken and the readers found so far are kept, so the next try gets further.
            }
        }
    }

    private static List<SqlType> types(List<ResultColumn> columns) {
        return columns.stream().map(ResultColumn::type).toList();
    }
}
