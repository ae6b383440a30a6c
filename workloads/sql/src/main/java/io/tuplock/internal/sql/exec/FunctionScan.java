package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.TableFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The rows of a function or view. */
public final class FunctionScan implements RowSource {
    private static final double DEFAULT_ROWS = 1000;
    private static final double DEFAULT_ARRAY_LENGTH = 10;

    private final PlanState state;
    private final TableFunction function;
    private final List<Expr> arguments;
    private final FromRow row = new FromRow();
    private Iterator<@Nullable Object[]> rest = Collections.emptyIterator();

    public FunctionScan(PlanState state, TableFunction function, List<Expr> arguments) {
        this.state = state;
        this.function = function;
        this.arguments = arguments;
        state.participants.add(new ExecutorRun.Participant() {
            @Override
            public void release() {
                rest = Collections.emptyIterator();
            }
        });
    }

    public FromRow row() {
        return row;
    }

    public List<ResultColumn> columns() {
        return function.columns();
    }

    public List<Expr> arguments() {
        return arguments;
    }

    /** Whether it is better called again than kept: it costs nothing, changes nothing, and may be endless. */
    public boolean isSeries() {
        return function.body() instanceof TableFunction.Series;
    }

    /** How many rows PostgreSQL's planner expects. */
    public double expectedRows() {
        boolean known = arguments.stream().allMatch(each -> each instanceof Constant && each.value() != null);
        if (function.name().equals("unnest")) {
            return known && arguments.get(0).value() instanceof List<?> items ? items.size() : DEFAULT_ARRAY_LENGTH;
        }
        if (isSeries() && known && arguments.get(0).type().id().isInteger()) {
            double step = arguments.size() > 2 ? arguments.get(2).integer() : 1;
            double span = (double) arguments.get(1).integer()
                    - (double) arguments.get(0).integer();
            return step == 0 ? DEFAULT_ROWS : Math.floor(span / step) + 1;
        }
        return DEFAULT_ROWS;
    }

    @Override
    public void open() {
        Object[] values = new Object[arguments.size()];
        Expr.evaluate(arguments, values);
        if (function.strict() && Values.hasNull(values)) {
            rest = Collections.emptyIterator();
        } else if (function.body() instanceof TableFunction.Series series) {
            rest = series.rows(values);
        } else {
            List<@Nullable Object[]> all = new ArrayList<>();
            function.body().call(state.session(), values, result -> {
                HeldRows.check(all.size() + 1, result);
                return all.add(result.clone());
            });
            rest = all.iterator();
        }
    }

    @Override
    public boolean next() {
        state.heap().interrupts().check();
        if (!rest.hasNext()) {
            return false;
        }
        row.set(rest.next());
        return true;
    }

    @Override
    public boolean recheck(BooleanSupplier accepts) {
        return !row.isNull() && accepts.getAsBoolean();
    }

    @Override
    public PlanText explain(ExprText text) {
        return new PlanText("Function Scan on " + text.withAlias(function.name(), row))
                .scanning(row)
                .evaluates(arguments, text);
    }
}
