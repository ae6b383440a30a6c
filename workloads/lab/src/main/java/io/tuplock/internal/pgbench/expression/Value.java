package io.tuplock.internal.pgbench.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** What an expression gives, and what a variable holds. */
public sealed interface Value {

    static Value of(long value) {
        return new Int(value);
    }

    static Value of(double value) {
        return new Real(value);
    }

    static Value of(boolean value) {
        return value ? Bool.TRUE : Bool.FALSE;
    }

    /** The type's name in messages. */
    String type();

    /** What stands for the value in SQL. */
    String text();

    /** Whether {@code \if} and CASE take it for true: everything but zero, false and NULL. */
    default boolean isTrue() {
        return false;
    }

    default long asInt() {
        throw cannotCoerce("int");
    }

    default double asDouble() {
        throw cannotCoerce("double");
    }

    default boolean asBoolean() {
        throw cannotCoerce("boolean");
    }

    private EvaluationException cannotCoerce(String target) {
        return new EvaluationException("cannot coerce " + type() + " to " + target);
    }

    record Null() implements Value {
        static final Value VALUE = new Null();

        @Override
        public String type() {
            return "null";
        }

        @Override
        public String text() {
            return "NULL";
        }
    }

    record Bool(boolean value) implements Value {
        private static final Value TRUE = new Bool(true);
        private static final Value FALSE = new Bool(false);

        @Override
        public String type() {
            return "boolean";
        }

        @Override
        public String text() {
            return Boolean.toString(value);
        }

        @Override
        public boolean isTrue() {
            return value;
        }

        @Override
        public boolean asBoolean() {
            return value;
        }
    }

    record Int(long value) implements Value {
        @Override
        public String type() {
            return "int";
        }

        @Override
        public String text() {
            return Long.toString(value);
        }

        @Override
        public boolean isTrue() {
            return value != 0;
        }

        @Override
        public long asInt() {
            return value;
        }

        @Override
        public double asDouble() {
            return (double) value;
        }
    }

    record Real(double value) implements Value {
        private static final MathContext PRINTED = new MathContext(15, RoundingMode.HALF_EVEN);

        @Override
        public String type() {
            return "double";
        }

        /** As C's {@code %.15g}. */
        @Override
        public String text() {
            if (!Double.isFinite(value)) {
                return Double.toString(value);
            }
            if (value == 0) {
                return 1 / value < 0 ? "-0" : "0";
            }
            BigDecimal rounded = new BigDecimal(value).round(PRINTED).stripTrailingZeros();
            int exponent = rounded.precision() - rounded.scale() - 1;
            if (exponent >= -4 && exponent < PRINTED.getPrecision()) {
                return rounded.toPlainString();
            }
            String mantissa = rounded.scaleByPowerOfTen(-exponent).toPlainString();
            return String.format(Locale.ROOT, "%se%+03d", mantissa, exponent);
        }

        @Override
        public boolean isTrue() {
            return value != 0;
        }

        @Override
        public long asInt() {
            double rounded = Math.rint(value);
            if (!(rounded >= -0x1p63 && rounded < 0x1p63)) {
                throw new EvaluationException("double to int overflow for "
                        + (Double.isFinite(value)
                                ? new BigDecimal(value)
                                        .setScale(6, RoundingMode.HALF_EVEN)
                                        .toPlainString()
                                : text()));
            }
            return (long) rounded;
        }

        @Override
        public double asDouble() {
            return value;
        }
    }

    /** Text from {@code -D} or {@code \gset}. SQL gets it unchanged; an expression reads it through the scope. */
    record Text(String text) implements Value {
        @Override
        public String type() {
            return "text";
        }
    }
}
