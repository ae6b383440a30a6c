package io.tuplock.internal.sql.plan;

import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.exec.PlanState;
import io.tuplock.internal.sql.exec.QueryNode;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.optimizer.Optimizer;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query and its plans. The generic plan suits any parameters, and is kept until the catalog changes. A custom plan is
 * made for the values of one execution. Mirrors plancache.c.
 */
public final class PreparedQuery {
    private final Planner planner;
    private final Function<Planning, QueryNode> analysis;
    private final StatementParameters parameters;
    private final List<SqlType> parameterTypes;
    private final List<ResultColumn> columns;
    private final PlanHistory history = new PlanHistory();
    private Plan plan;
    private @Nullable Plan generic;

    /** Whether a custom plan could lock otherwise than the generic one. If not, none is worth making. */
    private boolean valuesMatter;

    private boolean prefersCustomPlans;

    private record Plan(PlanState state, QueryNode root, Optimizer.Verdict verdict) {}

    PreparedQuery(Planner planner, StatementParameters parameters, Function<Planning, QueryNode> analysis) {
        this.planner = planner;
        this.analysis = analysis;
        this.parameters = parameters;
        plan = plan(0);
        keepAsGeneric(plan);
        // PostgreSQL makes its generic plan after the custom ones, for the tables as they are by then.
        generic = valuesMatter ? null : plan;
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

    /** Makes every execution count as the first. */
    public void preferCustomPlans() {
        prefersCustomPlans = true;
    }

    /** Takes the table locks for one execution, and leaves a plan that is valid under them. */
    public void lock(@Nullable Object[] values) {
        parameters.bind(values);
        Settings settings = planner.session.settings();
        boolean custom;
        boolean pruneFirst;
        do {
            if (!wantsCustomPlan(settings) && (generic == null || !generic.state.isCurrent())) {
                Plan fresh = replan(0, false);
                keepAsGeneric(fresh);
                history.setGeneric(fresh.verdict.cost());
            }
            custom = wantsCustomPlan(settings);
            pruneFirst = custom || settings.prunesBeforeLocking();
            plan = custom ? replan(0, true) : Objects.requireNonNull(generic);
        } while (!plan.state.lockTables(pruneFirst));
        if (custom) {
            history.addCustom(plan.verdict.cost() + plan.verdict.planningCost());
        }
        int number = planner.choose(plan.verdict.plans(), plan.verdict.closeCall());
        for (boolean other = number != 0; other; other = !plan.state.lockTables(pruneFirst)) {
            plan = replan(number, custom);
        }
    }

    private boolean wantsCustomPlan(Settings settings) {
        return settings.forcesCustomPlans()
                ? parameters.areRead()
                : valuesMatter && !settings.forcesGenericPlans() && (prefersCustomPlans || history.favorsCustomPlan());
    }

    private void keepAsGeneric(Plan fresh) {
        generic = fresh;
        valuesMatter = parameters.areRead() && !fresh.verdict.onlyLooksUpKeys();
    }

    private Plan replan(int number, boolean custom) {
        parameters.treatAsConstants(custom);
        Plan fresh = plan(number);
        if (!types(fresh.root.columns()).equals(types(columns))) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "cached plan must not change result type");
        }
        return fresh;
    }

    private Plan plan(int number) {
        Set<Query.CommonTable> readTwice = Collections.newSetFromMap(new IdentityHashMap<>());
        while (true) {
            Planning planning =
                    new Planning(planner, planner.session.catalog().current(), parameters, number, readTwice);
            try {
                QueryNode root = analysis.apply(planning);
                return new Plan(planning.state, root, planning.optimizer.verdict());
            } catch (Planning.Outdated e) {
                // The locks taken and the readers found so far are kept, so the next try gets further.
            }
        }
    }

    private static List<SqlType> types(List<ResultColumn> columns) {
        return columns.stream().map(ResultColumn::type).toList();
    }
}
