package io.tuplock.internal.sql.type;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Conversions between types, as pg_cast lists them. */
public final class Casts {
    /** The conversion that does nothing. A caller may test for it with {@code ==} and leave the call out. */
    public static final UnaryOperator<Object> IDENTITY = value -> value;

    /** Where a conversion is wanted. Each context allows what those before it do. */
    public enum Context {
        IMPLICIT,
        ASSIGNMENT,
        EXPLICIT
    }

    private record Cast(Context context, UnaryOperator<Object> function) {}

    private Casts() {}

    /** The conversion, which also fits the value to the target's modifier; null if the context allows none. */
    public static @Nullable UnaryOperator<Object> find(SqlType from, SqlType to, Context context) {
        Cast cast = between(from, to, context);
        if (cast == null || cast.context.compareTo(context) > 0) {
            return null;
        }
        UnaryOperator<Object> convert = cast.function;
        if (to.typmod() == Typmods.NONE || from.equals(to)) {
            return convert;
        }
        return value -> Typmods.fit(to, convert.apply(value), context == Context.EXPLICIT);
    }

    /** Whether PostgreSQL has a cast that tuplock lacks, or would do otherwise. */
    public static boolean isLeftOut(SqlType from, SqlType to) {
        return pairs(from.id(), to.id()) || pairs(to.id(), from.id());
    }

    private static boolean pairs(TypeId one, TypeId other) {
        return (one == TypeId.BYTEA && other.isInteger())
                || (one == TypeId.CHAR && other == TypeId.INT4)
                || (one == TypeId.TIME && other == TypeId.INTERVAL);
    }

    /** The type that values of both take in CASE, COALESCE or VALUES; null if there is none. */
    public static @Nullable SqlType commonType(SqlType a, SqlType b) {
        if (a.is(SqlType.UNKNOWN)) {
            return b.is(SqlType.UNKNOWN) ? SqlType.TEXT : b.base();
        }
        if (a.equals(b)) {
            return a;
        }
        if (a.is(b) && a.id() == TypeId.RECORD) {
            return SqlType.RECORD;
        }
        if (a.is(b) || b.is(SqlType.UNKNOWN)) {
            return a.base();
        }
        if (a.id().isString() && b.id().isString()) {
            return SqlType.TEXT;
        }
        if (b.is(SqlType.REGCLASS) && a.is(SqlType.OID)) {
            return a;
        }
        if (find(a, b, Context.IMPLICIT) != null) {
            return b.base();
        }
        return find(b, a, Context.IMPLICIT) != null ? a.base() : null;
    }

    private static @Nullable Cast between(SqlType source, SqlType target, Context context) {
        TypeId from = source.id();
        TypeId to = target.id();
        if (from == TypeId.RECORD && to == TypeId.RECORD) {
            return betweenRows(source, target, context);
        }
        if (source.is(target)) {
            return new Cast(Context.IMPLICIT, IDENTITY);
        }
        if (target.isPolymorphic() || to == TypeId.TRIGGER) {
            return null;
        }
        if (from == TypeId.UNKNOWN) {
            return new Cast(Context.IMPLICIT, input(target));
        }
        if (source.isArray() && target.isArray()) {
            Cast each = between(source.element(), target.element(), context);
            return each == null ? null : new Cast(each.context, value -> ArrayCodec.map(value, each.function));
        }
        if (from.isNumber() && to.isNumber()) {
            return new Cast(from.compareTo(to) < 0 ? Context.IMPLICIT : Context.ASSIGNMENT, toNumber(from, to));
        }
        if (from.isString() && to.isString()) {
            return new Cast(
                    Context.IMPLICIT, from == TypeId.BPCHAR ? value -> TextCodec.unpadded((String) value) : IDENTITY);
        }
        if (to.isString()) {
            return new Cast(Context.ASSIGNMENT, from == TypeId.BOOL ? Object::toString : source::format);
        }
        if (from.isString()) {
            return new Cast(Context.EXPLICIT, input(target));
        }
        if (from == TypeId.JSON || from == TypeId.JSONB) {
            return fromJson(source, target);
        }
        return from == TypeId.DATE || from.isTimestamp() ? betweenTimes(from, to) : betweenOthers(from, to);
    }

    private static UnaryOperator<Object> input(SqlType to) {
        SqlType type = to.base();
        return type.id().isString() ? IDENTITY : value -> type.parse((String) value);
    }

    /** Any row is a record, and a record becomes a row of a named type field by field. */
    private static @Nullable Cast betweenRows(SqlType from, SqlType to, Context context) {
        if (to.is(SqlType.RECORD) || from.is(to)) {
            return new Cast(Context.IMPLICIT, IDENTITY);
        }
        if (!from.is(SqlType.RECORD)) {
            return null;
        }
        Context ofFields = context == Context.IMPLICIT ? Context.ASSIGNMENT : context;
        return new Cast(Context.IMPLICIT, value -> {
            RowValue row = (RowValue) value;
            @Nullable Object[] fields = row.fields().clone();
            for (int i = 0; i < Math.max(fields.length, to.fieldTypes().size()); i++) {
                UnaryOperator<Object> cast = fields.length == to.fieldTypes().size()
                        ? find(row.type().fieldTypes().get(i), to.fieldTypes().get(i), ofFields)
                        : null;
                if (cast == null) {
                    throw new TuplockException("42846", "cannot cast type record to " + to.displayName());
                }
                Object field = fields[i];
                fields[i] = field == null ? null : cast.apply(field);
            }
            return new RowValue(to, fields);
        });
    }

    private static @Nullable Cast fromJson(SqlType from, SqlType to) {
        if (to.is(SqlType.JSON) || to.is(SqlType.JSONB)) {
            return new Cast(Context.ASSIGNMENT, value -> to.parse(from.format(value)));
        }
        if (from.is(SqlType.JSON) || !(to.id().isNumber() || to.is(SqlType.BOOL))) {
            return null;
        }
        return new Cast(Context.EXPLICIT, value -> {
            Jsonb json = (Jsonb) value;
            if (json.content() instanceof Boolean truth && to.is(SqlType.BOOL)) {
                return truth;
            }
            if (json.content() instanceof BigDecimal number && !to.is(SqlType.BOOL)) {
                return to.is(SqlType.NUMERIC)
                        ? number
                        : toNumber(TypeId.NUMERIC, to.id()).apply(number);
            }
            throw TypeErrors.invalidParameter(
                    "cannot cast jsonb " + json.kind().replace("number", "numeric") + " to type " + to.displayName());
        });
    }

    private static @Nullable Cast betweenTimes(TypeId from, TypeId to) {
        if (from == TypeId.DATE) {
            return to.isTimestamp() ? new Cast(Context.IMPLICIT, value -> Timestamps.fromDate((Integer) value)) : null;
        }
        return switch (to) {
            case TIMESTAMPTZ -> new Cast(Context.IMPLICIT, IDENTITY);
            case TIMESTAMP -> new Cast(Context.ASSIGNMENT, IDENTITY);
            case DATE -> new Cast(Context.ASSIGNMENT, value -> Timestamps.toDate((Long) value));
            case TIME -> new Cast(Context.ASSIGNMENT, value -> Timestamps.toTime((Long) value));
            default -> null;
        };
    }

    private static @Nullable Cast betweenOthers(TypeId from, TypeId to) {
        if (from == TypeId.INT4 && to == TypeId.BOOL) {
            return new Cast(Context.EXPLICIT, value -> (Integer) value != 0);
        }
        if (from == TypeId.BOOL && to == TypeId.INT4) {
            return new Cast(Context.EXPLICIT, value -> (Boolean) value ? 1 : 0);
        }
        if (from == TypeId.XID8 && to == TypeId.XID) {
            return new Cast(Context.EXPLICIT, value -> Integer.toUnsignedLong(((Long) value).intValue()));
        }
        boolean fromOid = from == TypeId.OID || from == TypeId.REGCLASS;
        if (!fromOid && !from.isInteger()) {
            return null;
        }
        return switch (to) {
            case OID -> new Cast(Context.IMPLICIT, Casts::oidOf);
            case REGCLASS -> new Cast(Context.IMPLICIT, value -> RegClass.unnamed(oidOf(value)));
            case INT4 -> new Cast(Context.ASSIGNMENT, value -> (int) oidOf(value));
            case INT8 -> new Cast(Context.ASSIGNMENT, Casts::oidOf);
            default -> null;
        };
    }

    private static long oidOf(Object value) {
        return value instanceof RegClass relation
                ? relation.oid()
                : (Long) IntegerCodec.narrow(TypeId.OID, ((Number) value).longValue());
    }

    private static UnaryOperator<Object> toNumber(TypeId from, TypeId to) {
        return switch (to) {
            case NUMERIC -> Casts::toNumeric;
            case FLOAT4 -> Casts::toFloat;
            case FLOAT8 ->
                value -> value instanceof BigDecimal number
                        ? SqlType.FLOAT8.parse(number.toPlainString())
                        : (Object) ((Number) value).doubleValue();
            default ->
                value -> {
                    if (from == TypeId.NUMERIC && value instanceof Double special) {
                        throw new TuplockException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "cannot convert " + (special.isNaN() ? "NaN" : "infinity") + " to " + to.displayName);
                    }
                    return IntegerCodec.narrow(to, rounded((Number) value, to));
                };
        };
    }

    /** A float keeps only the digits that every value of its type has right: 6 or 15. */
    private static Object toNumeric(Object value) {
        if (!(value instanceof Float || value instanceof Double)) {
            return BigDecimal.valueOf(((Number) value).longValue());
        }
        double number = ((Number) value).doubleValue();
        if (!Double.isFinite(number)) {
            return number;
        }
        MathContext digits = new MathContext(value instanceof Float ? 6 : 15, RoundingMode.HALF_EVEN);
        return Numerics.checked(new BigDecimal(number, digits).stripTrailingZeros());
    }

    private static Object toFloat(Object value) {
        if (value instanceof BigDecimal number) {
            return SqlType.FLOAT4.parse(number.toPlainString());
        }
        double wide = ((Number) value).doubleValue();
        float narrow = ((Number) value).floatValue();
        Operators.checkFloat(narrow, Double.isInfinite(wide), wide == 0);
        return narrow;
    }

    /** A numeric rounds half away from zero, and a float half to even. */
    private static long rounded(Number value, TypeId to) {
        if (value instanceof BigDecimal number) {
            try {
                return number.setScale(0, RoundingMode.HALF_UP).longValueExact();
            } catch (ArithmeticException e) {
                throw IntegerCodec.overflow(to);
            }
        }
        if (value instanceof Float || value instanceof Double) {
            double whole = Math.rint(value.doubleValue());
            if (whole >= -0x1p63 && whole < 0x1p63) {
                return (long) whole;
            }
            throw IntegerCodec.overflow(to);
        }
        return value.longValue();
    }
}
