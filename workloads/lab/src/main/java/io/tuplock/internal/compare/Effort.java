package io.tuplock.internal.compare;

import io.tuplock.internal.statistics.Estimate;

/**
 * How many rounds a trial gets.
 *
 * @param precisionPercent the half-width of interval at which to stop early, or 0 to make all the rounds
 * @param isUsual whether the user left it to us. Then a large change needs less precision, and the wait is limited
 * @param rehearsals rounds that come first, and do not count
 */
public record Effort(int mostRounds, double precisionPercent, boolean isUsual, int rehearsals) {
    public static final int MAX_ROUNDS = 10_000;

    /** Under half the usual tolerance, so that no verdict is left unresolved. */
    public static final Effort USUAL = new Effort(MAX_ROUNDS, 0.33, true, 0);

    /** A change that is known to a tenth of its size needs no more rounds. */
    private static final double USUAL_SHARE_OF_CHANGE = 0.1;

    public static Effort of(int rounds) {
        return new Effort(rounds, 0, false, 0);
    }

    public Effort after(int rehearsalRounds) {
        return new Effort(mostRounds, precisionPercent, isUsual, rehearsalRounds);
    }

    /** The half-width that is enough for this change. */
    double aimFor(Estimate change) {
        return Math.max(precisionPercent, isUsual ? USUAL_SHARE_OF_CHANGE * Math.abs(change.percent()) : 0);
    }
}
