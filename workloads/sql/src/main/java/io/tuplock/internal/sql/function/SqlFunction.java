package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that gives one value. If it is strict, a NULL argument gives NULL without a call. */
public record SqlFunction(
        String name, List<SqlType> parameters, SqlType result, Volatility volatility, boolean strict, Body body)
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

    /** A strict function that is called every time. */
    public static SqlFunction of(String name, List<SqlType> parameters, SqlType result, Body body) {
        return new SqlFunction(name, parameters, result, Volatility.VOLATILE, true, body);
    }

    static SqlFunction immutable(
            String name, List<SqlType> parameters, SqlType result, Function<Object[], Object> body) {
        return new SqlFunction(
                name, parameters, result, Volatility.IMMUTABLE, true, (context, arguments) -> body.apply(arguments));
    }

    static SqlFunction stable(String name, List<SqlType> parameters, SqlType result, Body body) {
        return new SqlFunction(name, parameters, result, Volatility.STABLE, true, body);
    }
}
