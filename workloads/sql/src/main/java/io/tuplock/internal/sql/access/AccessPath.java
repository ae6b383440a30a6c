package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.internal.xact.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One way to read the rows of a table that meet some conditions: what the planner expects of it, and the scan itself. */
public abstract class AccessPath {
    /**
     * What all the paths of one scan share.
     *
     * @param conditions in the order in which they are tested
     * @param rows how many are expected to meet them
     */
    record Goal(TableDef table, FromRow row, FromRow.Origin origin, List<Expr> conditions, double rows) {}

    /** @param disabled whether an {@code enable_*} setting speaks against it */
    record Price(double startup, double total, boolean disabled) {}

    final Goal goal;

    private final Price price;
    private final int orderedKeys;
    private long operators;

    AccessPath(Goal goal, Price price, int orderedKeys) {
        this.goal = goal;
        this.price = price;
        this.orderedKeys = orderedKeys;
    }

    /** The rows expected of one run. */
    public final double rows() {
        return goal.rows;
    }

    public final double startupCost() {
        return price.startup;
    }

    public final double totalCost() {
        return price.total;
    }

    /** The total, if the planner knew how few pages the table has. That matters little to a scan of an index. */
    public double costOnceCounted() {
        return price.total;
    }

    /** How many {@code enable_*} settings speak against it. Fewer beats any cost. */
    public final int disabled() {
        return price.disabled ? 1 : 0;
    }

    /** By how many of the wanted keys, from the first on, its rows are in order. */
    public final int orderedKeys() {
        return orderedKeys;
    }

    /** Two paths with the same answer give their rows in the same order. It is empty if there is at most one row. */
    public abstract String visitOrder();

    /** Those of the conditions that steer an index. */
    public abstract List<Expr> indexConditions();

    /** The head line of EXPLAIN, then the lines below it. */
    public abstract List<String> explain(String alias, Function<Expr, String> text);

    /** Starts a run, whether or not the last one has ended. Whatever the conditions read of other rows must be set. */
    public abstract void open(HeapSession session, Snapshot snapshot);

    /** Sets the row to the next that meets every condition. At the end it closes the scan and returns false. */
    public abstract boolean next();

    public abstract void close();

    /** PostgreSQL tests the cheapest condition first, and among equals its equalities last. */
    public static List<Expr> inTestOrder(List<Expr> conditions) {
        List<Expr> sorted = new ArrayList<>(conditions);
        sorted.sort(Comparator.comparingDouble((Expr each) -> Costs.of(List.of(each)))
                .thenComparing(each -> each instanceof CompareExpr test
                        && test.kind() == CompareExpr.Kind.EQUAL
                        && !test.isVolatile()));
        return sorted;
    }

    /** Leaves the row set to the tuple that it tests. */
    final TupleFilter filter(List<Expr> conditions) {
        Expr[] tests = conditions.toArray(new Expr[0]);
        int[] weights = new int[tests.length];
        Arrays.setAll(weights, i -> Math.max(0, Costs.operators(List.of(tests[i])) - (i == 0 ? 1 : 0)));
        return (HeapTuple tuple) -> {
            goal.row.set(tuple, goal.origin);
            for (int i = 0; i < tests.length; i++) {
                operators += weights[i];
                if (!tests[i].holds()) {
                    return false;
                }
            }
            return true;
        };
    }

    /** How many operators its conditions have evaluated since the last call, beyond one for each row. */
    public final int takeOperators() {
        int taken = (int) Math.min(operators, Integer.MAX_VALUE);
        operators = 0;
        return taken;
    }

    final List<Expr> conditionsBut(List<Expr> others) {
        List<Expr> rest = new ArrayList<>(goal.conditions);
        rest.removeAll(others);
        return rest;
    }

    final String onTable(String alias) {
        return " on " + goal.table.name() + (alias.equals(goal.table.name()) ? "" : " " + alias);
    }

    static void addDetail(List<String> lines, String label, List<Expr> conditions, Function<Expr, String> text) {
        if (!conditions.isEmpty()) {
            String joined = conditions.stream().map(text).collect(Collectors.joining(" AND "));
            lines.add(label + ": " + (conditions.size() == 1 ? joined : "(" + joined + ")"));
        }
    }
}
