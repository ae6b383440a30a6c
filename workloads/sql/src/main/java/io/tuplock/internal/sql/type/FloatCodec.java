package io.tuplock.internal.sql.type;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** real and double precision. */
final class FloatCodec implements Codec {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

    private final TypeId id;
    private final boolean single;

    FloatCodec(TypeId id) {
        this.id = id;
        this.single = id == TypeId.FLOAT4;
    }

    /** NaN or an infinity, if the text spells one. */
    static @Nullable Double special(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> null;
        };
    }

    @Override
    public Object parse(String text) {
        String number = text.strip();
        Matcher decimal = DECIMAL.matcher(number);
        if (!decimal.matches()) {
            Double special = special(number);
            if (special == null) {
                throw TypeErrors.invalidSyntax(id.displayName, text);
            }
            return box(special);
        }
        double value = single ? Float.parseFloat(number) : Double.parseDouble(number);
        if (Double.isInfinite(value) || (value == 0 && decimal.group(1).chars().anyMatch(c -> c > '0'))) {
            throw TypeErrors.outOfRange("\"" + number + "\" is out of range for type " + id.displayName);
        }
        return box(value);
    }

    private Object box(double value) {
        return single ? (Object) (float) value : (Object) value;
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        double number = ((Number) value).doubleValue();
        if (!Double.isFinite(number)) {
            out.putText(Double.toString(number));
        } else if (single) {
            ShortestDecimal.write((Float) value, out);
        } else {
            ShortestDecimal.write(number, out);
        }
    }

    @Override
    public Object receive(ByteBuffer in) {
        return single ? (Object) in.getFloat() : (Object) in.getDouble();
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        if (single) {
            out.putInt(Float.floatToRawIntBits((Float) value));
        } else {
            out.putLong(Double.doubleToRawLongBits((Double) value));
        }
    }

    @Override
    public int compare(Object a, Object b) {
        return Double.compare(withoutNegativeZero(a), withoutNegativeZero(b));
    }

    @Override
    public int hash(Object value) {
        return Double.hashCode(withoutNegativeZero(value));
    }

    private static double withoutNegativeZero(Object value) {
        return ((Number) value).doubleValue() + 0.0;
    }
}
