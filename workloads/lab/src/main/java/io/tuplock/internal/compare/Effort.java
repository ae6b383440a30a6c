package io.tuplock.internal.compare;

import io.tuplock.internal.statistics.Estimate;

/**
 * How many rounds a trial gets.
 *
 * @param precisionPercent the half-width of interval at which to stop early, or 0 to make all the rounds
 * @param isUsual whether the user left it to us. Then a large change needs less precision
 * @param rehearsals rounds that come first, and do not count
 * @param mostSeconds what it may spend on its precision, once it has the fewest rounds; 0 for no limit
 * @param decisiveFrom the round from which it stops once every arm is told apart from the baseline, or 0 for none
 */
public record Effort(
        int mostRounds,
        double precisionPercent,
        boolean isUsual,
        int rehearsals,
        double mostSeconds,
        int decisiveFrom) {
    public static final int MAX_ROUNDS = 10_000;

    /** Under half the usual tolerance, so that no verdict is left unresolved. */
    public static final Effort USUAL = new Effort(MAX_ROUNDS, 0.33, true, 0, 40, 0);

    /** A change that is known to a tenth of its size needs no more rounds. */
    private static final double USUAL_SHARE_OF_CHANGE = 0.1;

    public Effort(int mostRounds, double precisionPercent, boolean isUsual, int rehearsals) {
        this(mostRounds, precisionPercent, isUsual, rehearsals, 0, 0);
    }

    /** Rounds until the intervals have this half-width, or the time is spent. */
    public static Effort within(double precisionPercent, double seconds) {
        return new Effort(MAX_ROUNDS, precisionPercent, false, 0, seconds, 0);
    }

    /** Rounds until no interval includes zero. */
    public static Effort untilDecisive(int fewestRounds, int mostRounds) {
        return new Effort(mostRounds, 0, false, 0, 0, fewestRounds);
    }

    public static Effort of(int rounds) {
        return new Effort(rounds, 0, false, 0);
    }

    public Effort after(int rehearsalRounds) {
        return new Effort(mostRounds, precisionPercent, isUsual, rehearsalRounds, mostSeconds, decisiveFrom);
    }

    /** The half-width that is enough for this change. */
    double aimFor(Estimate change) {
        return Math.max(precisionPercent, isUsual ? USUAL_SHARE_OF_CHANGE * Math.abs(change.percent()) : 0);
    }
}
