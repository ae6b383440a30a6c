package io.tuplock.lab;

import io.tuplock.internal.results.Result;
import io.tuplock.internal.statistics.Estimate;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.VerdictText;
import java.util.Objects;

/** One arm's throughput against its baseline's. Figures are not a number where there is no interval. */
public final class Change {
    private static final Estimate NONE = new Estimate(Double.NaN, Double.NaN, Double.NaN);

    private final Result result;
    private final Result baseline;
    private final double tolerancePercent;
    private final Estimate estimate;

    Change(Result result, Result baseline, double tolerancePercent) {
        this.result = result;
        this.baseline = baseline;
        this.tolerancePercent = tolerancePercent;
        estimate = Objects.requireNonNullElse(result.change(), NONE);
    }

    public String arm() {
        return result.name();
    }

    public String workload() {
        return result.workload();
    }

    /** True on sim, and false where the figures are measured. */
    public boolean isModelled() {
        return result.engine().isModelled();
    }

    /** The arm's transactions a second. */
    public double tps() {
        return result.tps();
    }

    public double baselineTps() {
        return baseline.tps();
    }

    /** By how many percent the arm is faster; negative if it is slower. */
    public double percent() {
        return estimate.percent();
    }

    /** The lower end of the 95% interval of {@link #percent}. */
    public double low() {
        return estimate.low();
    }

    public double high() {
        return estimate.high();
    }

    public boolean isFaster() {
        return result.verdict() == Verdict.FASTER;
    }

    public boolean isSlower() {
        return result.verdict() == Verdict.SLOWER;
    }

    /** Whether the change is shown to be within the tolerance. An arm may be neither this, nor faster, nor slower. */
    public boolean isSame() {
        return result.verdict() == Verdict.SAME;
    }

    /** False if the arm did not do its baseline's job, as when it loses updates. It then has no figures. */
    public boolean isComparable() {
        return result.verdict() != Verdict.INCOMPARABLE;
    }

    /** The verdict, in a sentence. */
    @Override
    public String toString() {
        return VerdictText.sentence(result, baseline, tolerancePercent);
    }
}
