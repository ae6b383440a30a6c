package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A condition of WHERE that PostgreSQL runs as a join: EXISTS, NOT EXISTS, or IN or ANY of a subquery.
 *
 * <p>EvalPlanQual does not run a join again. It tests the later version against the one row that the scanned version
 * was joined to, and another row that matches will not do. If several rows matched, the plan decides which that is. So
 * the answer is known only if they all agree.
 */
abstract class SubqueryJoin {
    enum Verdict {
        HOLDS,
        FAILS,
        DEPENDS_ON_PLAN
    }

    /** Judges a later version of the scanned one. It may leave {@code row} at either. */
    abstract Verdict recheck(FromRow row, FromRow.Saved scanned, FromRow.Saved later);

    /** Returns null if PostgreSQL evaluates the condition afresh in a recheck, as it does any other. */
    static @Nullable SubqueryJoin of(Expr condition, FromRow row) {
        if (condition instanceof AnyOf any && any.subquery() instanceof SubqueryValue subquery) {
            return any.isVolatile() || !any.operand().rows().contains(row) ? null : ofAny(any, subquery.shape, row);
        }
        Expr exists = condition instanceof Negation not ? not.operand() : condition;
        if (!(exists instanceof SubqueryValue subquery) || !subquery.isExists()) {
            return null;
        }
        SubqueryShape shape = subquery.shape;
        if (shape == null
                || shape.from() == SubqueryShape.From.NOTHING
                || shape.fromReads().contains(row)
                || shape.where().isVolatile()
                || !shape.where().rows().contains(row)) {
            return null;
        }
        if (condition instanceof Negation) {
            return new Anti(condition, shape.from() == SubqueryShape.From.TABLE);
        }
        return hasJoinOfItsOwn(shape, row) ? new Unknown() : new Merged(shape, () -> true);
    }

    private static SubqueryJoin ofAny(AnyOf any, @Nullable SubqueryShape shape, FromRow row) {
        if (shape == null || !any.set().rows().contains(row)) {
            return new ByValue(any);
        }
        boolean mergesFurther =
                shape.from() == SubqueryShape.From.QUERY && shape.fromReads().contains(row);
        return mergesFurther || hasJoinOfItsOwn(shape, row)
                ? new Unknown()
                : new Merged(
                        shape,
                        () -> any.matchesUnconverted(shape.targets().get(0).value()));
    }

    /** Whether a join nested in the subquery reads nothing but the outer row, and so is lifted out of it. */
    private static boolean hasJoinOfItsOwn(SubqueryShape shape, FromRow row) {
        return Junction.conjuncts(shape.where()).stream()
                .anyMatch(each -> each.rows().stream().allMatch(row::equals) && of(each, row) != null);
    }

    /** Tallies how the rows that the scanned version matched fare with the later one. */
    private static final class Matches {
        private boolean someHold;
        private boolean someFail;

        void add(boolean holds) {
            someHold |= holds;
            someFail |= !holds;
        }

        Verdict verdict() {
            return someHold == someFail ? Verdict.DEPENDS_ON_PLAN : someHold ? Verdict.HOLDS : Verdict.FAILS;
        }
    }

    /** The join keeps a row of the subquery's FROM, so the subquery's WHERE is tested again too. */
    private static final class Merged extends SubqueryJoin {
        private final SubqueryShape shape;
        private final BooleanSupplier comparison;

        Merged(SubqueryShape shape, BooleanSupplier comparison) {
            this.shape = shape;
            this.comparison = comparison;
        }

        @Override
        Verdict recheck(FromRow row, FromRow.Saved scanned, FromRow.Saved later) {
            Matches matches = new Matches();
            row.restore(scanned);
            shape.rows().run(() -> {
                if (comparison.getAsBoolean()) {
                    row.restore(later);
                    matches.add(shape.where().holds() && comparison.getAsBoolean());
                    row.restore(scanned);
                }
                return true;
            });
            return matches.verdict();
        }
    }

    /** The join keeps a value that the subquery gave. */
    private static final class ByValue extends SubqueryJoin {
        private final AnyOf any;

        ByValue(AnyOf any) {
            this.any = any;
        }

        @Override
        Verdict recheck(FromRow row, FromRow.Saved scanned, FromRow.Saved later) {
            row.restore(later);
            Object now = any.operand().value();
            row.restore(scanned);
            Object before = any.operand().value();
            Matches matches = new Matches();
            for (Object item : (List<?>) Objects.requireNonNull(any.set().value())) {
                if (any.matches(before, item)) {
                    matches.add(any.matches(now, item));
                }
            }
            return matches.verdict();
        }
    }

    /** NOT EXISTS was joined to no row, so a recheck finds its table empty. Anything else may have been folded away. */
    private static final class Anti extends SubqueryJoin {
        private final Expr condition;
        private final boolean ofTable;

        Anti(Expr condition, boolean ofTable) {
            this.condition = condition;
            this.ofTable = ofTable;
        }

        @Override
        Verdict recheck(FromRow row, FromRow.Saved scanned, FromRow.Saved later) {
            row.restore(later);
            return ofTable || condition.holds() ? Verdict.HOLDS : Verdict.DEPENDS_ON_PLAN;
        }
    }

    /** Joins within joins, which PostgreSQL may rearrange. */
    private static final class Unknown extends SubqueryJoin {
        @Override
        Verdict recheck(FromRow row, FromRow.Saved scanned, FromRow.Saved later) {
            return Verdict.DEPENDS_ON_PLAN;
        }
    }
}
