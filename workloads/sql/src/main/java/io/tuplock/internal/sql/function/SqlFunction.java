package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that gives one value. If it is strict, a NULL argument gives NULL without a call. */
public record SqlFunction(
        String name,
        List<SqlType> parameters,
        SqlType result,
        Volatility volatility,
        boolean strict,
        int cost,
        Body body)
        implements Signature {

    public enum Volatility {
        IMMUTABLE,
        /** The same throughout a statement. */
        STABLE,
        VOLATILE
    }

    @FunctionalInterface
    public interface Body {
        /** A function that returns void returns the empty string. The array is reused. */
        @Nullable
        Object call(CallContext context, Object[] arguments);
    }

    /** A body that reads nothing of the session, so that any backend may run it for an index. */
    @FunctionalInterface
    public interface Computation extends Body {
        /** Work that grows faster than its input must call {@code checkInterrupts} as it goes. */
        @Nullable
        Object compute(Object[] arguments, Runnable checkInterrupts);

        @Override
        default @Nullable Object call(CallContext context, Object[] arguments) {
            return compute(arguments, context.backend().heap().interrupts()::check);
        }
    }

    /** The body of a function that was made in SQL. It runs statements, so it needs its caller to have begun. */
    @FunctionalInterface
    public interface Interpreted extends Body {}

    /** A strict function that is called every time. */
    public static SqlFunction of(String name, List<SqlType> parameters, SqlType result, Body body) {
        return new SqlFunction(name, parameters, result, Volatility.VOLATILE, true, 1, body);
    }

    static SqlFunction immutable(
            String name, List<SqlType> parameters, SqlType result, Function<Object[], @Nullable Object> body) {
        return interruptible(name, parameters, result, (arguments, check) -> body.apply(arguments));
    }

    static SqlFunction interruptible(String name, List<SqlType> parameters, SqlType result, Computation body) {
        return new SqlFunction(name, parameters, result, Volatility.IMMUTABLE, true, 1, body);
    }

    static SqlFunction stable(String name, List<SqlType> parameters, SqlType result, Body body) {
        return new SqlFunction(name, parameters, result, Volatility.STABLE, true, 1, body);
    }

    /** The same function, called for NULL arguments too. */
    SqlFunction takingNulls() {
        return new SqlFunction(name, parameters, result, volatility, false, cost, body);
    }

    /** The same function, where PostgreSQL's result depends on settings that are fixed here. */
    SqlFunction onlyStable() {
        return new SqlFunction(name, parameters, result, Volatility.STABLE, strict, cost, body);
    }
}
