package io.tuplock.internal.text;

import io.tuplock.internal.statistics.Estimate;
import java.util.Locale;

/** Numbers as people read them. One that does not exist is a dash. */
public final class Figures {
    private static final String NONE = "-";

    private Figures() {}

    public static String whole(double value) {
        return fixed(value, 0);
    }

    public static String fixed(double value, int decimals) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,." + decimals + "f", value) : NONE;
    }

    /** With three significant digits or more, and two for a value from 0.001 to 1. */
    public static String brief(double value) {
        double size = Math.abs(value);
        return fixed(
                value, size >= 99.95 || size == 0 ? 0 : size >= 9.995 ? 1 : size >= 0.1 ? 2 : size >= 0.01 ? 3 : 4);
    }

    /** With its sign, unless it rounds to zero. */
    public static String signed(double value, int decimals) {
        String size = fixed(Math.abs(value), decimals);
        return size.matches("[-0.]+") ? size : (value < 0 ? "-" : "+") + size;
    }

    /** A share from 0 to 1, in percent. */
    public static String share(double share) {
        return Double.isFinite(share) ? fixed(100 * share, share == 0 || share >= 0.01 ? 1 : 3) + "%" : NONE;
    }

    public static String percent(Estimate change) {
        return signed(change.percent(), decimalsFor(change)) + "%";
    }

    public static String interval(Estimate change) {
        int decimals = decimalsFor(change);
        return signed(change.low(), decimals) + "% to " + signed(change.high(), decimals) + "%";
    }

    /** Such as {@code +1.20% +/-0.31}. */
    public static String withMargin(Estimate change) {
        return percent(change) + " +/-" + fixed(change.margin(), decimalsFor(change));
    }

    /** Such as {@code 1 run} or {@code 1,000 runs}. */
    public static String count(long count, String noun) {
        return whole((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static int decimalsFor(Estimate change) {
        return change.margin() < 2 ? 2 : 1;
    }
}
