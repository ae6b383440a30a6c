package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import java.util.List;

/** The planner's prices, as PostgreSQL ships them. The unit is one page read in sequence. */
public final class Costs {
    public static final double SEQUENTIAL_PAGE = 1;
    public static final double RANDOM_PAGE = 4;
    public static final double TUPLE = 0.01;
    public static final double INDEX_TUPLE = 0.005;
    public static final double OPERATOR = 0.0025;

    /** A list of constants that is at least this long is searched by hashing. */
    private static final int HASHED_LIST = 9;

    private Costs() {}

    /** What a sort costs before its first row, of which only {@code limit} are wanted. Each row then costs an operator. */
    public static double sort(double rows, double limit) {
        double sorted = Math.max(2, rows);
        return 2 * OPERATOR * sorted * log2(limit > 0 ? Math.min(sorted, 2 * limit) : sorted);
    }

    /** What it costs to test one row. */
    public static double of(List<Expr> conditions) {
        double operators = 0;
        for (Expr condition : conditions) {
            if (condition instanceof AnyOf any) {
                int items = ScanKey.expectedItems(any.set());
                operators += any.operand().cost()
                        + (items >= HASHED_LIST && any.set() instanceof Constant ? 2 : items / 2.0);
            } else {
                operators += condition.cost();
            }
        }
        return operators * OPERATOR;
    }

    /** How many operators and functions the expressions have. What a subquery or a function runs is not among them. */
    public static int operators(List<? extends Expr> expressions) {
        int count = 0;
        for (Expr each : expressions) {
            count += each.inputs().isEmpty() ? 0 : (each instanceof Junction ? 0 : 1) + operators(each.inputs());
        }
        return count;
    }

    /** An estimate of rows is a whole number, and never none. */
    public static double wholeRows(double rows) {
        return Math.max(1, Math.rint(rows));
    }

    /** How many of some pages a number of visits at random will touch: the formula of Mackert and Lohman, all in cache. */
    static double pagesTouched(double visits, double pages) {
        double all = Math.max(1, pages);
        return Math.min(all, Math.ceil(2 * all * visits / (2 * all + visits)));
    }

    static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }
}
