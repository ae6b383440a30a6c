package io.tuplock.internal.statistics;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What an interval allows one to say. */
public enum Verdict {
    FASTER,
    SLOWER,
    /** The whole interval lies within the tolerance. */
    SAME,
    /** The interval holds both zero and changes that would matter, or the runs could not have shown a change. */
    UNRESOLVED,
    /** The arm did not do the baseline's job, so its speed means nothing. */
    INCOMPARABLE;

    /** In percent: the spread within which the 2023 publication took its four builds to be alike. */
    public static final double DEFAULT_TOLERANCE = 0.7;

    /** Judges a change in a figure of which more is faster, such as throughput. */
    public static Verdict of(Estimate change, double tolerancePercent) {
        if (change.low() >= -tolerancePercent && change.high() <= tolerancePercent) {
            return SAME;
        }
        if (change.low() > 0) {
            return FASTER;
        }
        return change.high() < 0 ? SLOWER : UNRESOLVED;
    }

    /** The verdict for a figure of which less is faster, such as latency. */
    public Verdict reversed() {
        return switch (this) {
            case FASTER -> SLOWER;
            case SLOWER -> FASTER;
            case SAME, UNRESOLVED, INCOMPARABLE -> this;
        };
    }

    public boolean claimsADifference() {
        return this == FASTER || this == SLOWER;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
