package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.function.TableFunction;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The rows of a function or view. */
public final class FunctionScan implements RowSource {
    private final PlanState state;
    private final TableFunction function;
    private final List<Expr> arguments;
    private final FromRow row = new FromRow();

    public FunctionScan(PlanState state, TableFunction function, List<Expr> arguments) {
        this.state = state;
        this.function = function;
        this.arguments = arguments;
    }

    public FromRow row() {
        return row;
    }

    public List<ResultColumn> columns() {
        return function.columns();
    }

    @Override
    public boolean run(BooleanSupplier next) {
        Object[] values = new Object[arguments.size()];
        Expr.evaluate(arguments, values);
        boolean[] wanted = {true};
        if (!function.strict() || !Values.hasNull(values)) {
            function.body().call(state.session(), values, result -> {
                state.heap().interrupts().check();
                row.set(result);
                wanted[0] = wanted[0] && next.getAsBoolean();
                return wanted[0];
            });
        }
        return wanted[0];
    }
}
