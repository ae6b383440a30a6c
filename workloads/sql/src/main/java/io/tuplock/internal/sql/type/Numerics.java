package io.tuplock.internal.sql.type;

import io.tuplock.model.TuplockException;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The arithmetic of numeric, with PostgreSQL's choice of each result's scale. */
final class Numerics {
    static final int MAX_WHOLE_DIGITS = 131_072;
    static final int MAX_SCALE = 16_383;

    private static final int QUOTIENT_DIGITS = 16;
    private static final int MAX_QUOTIENT_SCALE = 1000;

    private Numerics() {}

    static TuplockException overflow() {
        return TypeErrors.outOfRange("value overflows numeric format");
    }

    /** The number as a value of the type: within its range, and with a scale that is not negative. */
    static BigDecimal checked(BigDecimal number) {
        boolean tooLarge = number.signum() != 0 && (long) number.precision() - number.scale() > MAX_WHOLE_DIGITS;
        if (tooLarge || number.scale() > MAX_SCALE) {
            throw overflow();
        }
        return number.scale() < 0 ? number.setScale(0) : number;
    }

    /** Beside NaN or an infinity, only a finite number's sign matters. */
    static double standIn(Object value) {
        return value instanceof BigDecimal number ? number.signum() : (Double) value;
    }

    static Object apply(char operator, Object a, Object b) {
        if (!(a instanceof BigDecimal left && b instanceof BigDecimal right)) {
            return applyToSpecial(operator, a, standIn(b));
        }
        if ((operator == '/' || operator == '%') && right.signum() == 0) {
            throw TypeErrors.divisionByZero();
        }
        return checked(
                switch (operator) {
                    case '+' -> left.add(right);
                    case '-' -> left.subtract(right);
                    case '*' ->
                        left.multiply(right)
                                .setScale(Math.min(left.scale() + right.scale(), MAX_SCALE), RoundingMode.HALF_UP);
                    case '/' -> left.divide(right, quotientScale(left, right), RoundingMode.HALF_UP);
                    default -> left.remainder(right).setScale(Math.max(left.scale(), right.scale()));
                });
    }

    private static Object applyToSpecial(char operator, Object a, double right) {
        double left = standIn(a);
        if ((operator == '/' || operator == '%') && right == 0 && !Double.isNaN(left)) {
            throw TypeErrors.divisionByZero();
        }
        double result = Operators.applyToDoubles(operator, left, right);
        if (Double.isFinite(result)) {
            return operator == '%' ? a : BigDecimal.ZERO;
        }
        return Double.isNaN(result) ? Double.NaN : result;
    }

    /** At least 16 significant digits, going by the leading digits in base 10,000, and no less than either scale. */
    private static int quotientScale(BigDecimal dividend, BigDecimal divisor) {
        int weight = NumericCodec.weight(dividend) - NumericCodec.weight(divisor);
        if (firstDigit(dividend) <= firstDigit(divisor)) {
            weight--;
        }
        int scale = Math.max(QUOTIENT_DIGITS - 4 * weight, Math.max(dividend.scale(), divisor.scale()));
        return Math.min(scale, MAX_QUOTIENT_SCALE);
    }

    private static int firstDigit(BigDecimal number) {
        return number.signum() == 0 ? 0 : NumericCodec.digits(number)[0];
    }

    static Object negate(Object value) {
        return value instanceof BigDecimal number ? number.negate() : apply('-', BigDecimal.ZERO, value);
    }
}
