package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.results.EngineKind;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How many runs a comparison makes. */
final class RoundsOptions {
    /** The most runs of each variant, and the precision that may make do with fewer, or 0. */
    record Size(int rounds, double precisionPercent) {
        List<String> arguments() {
            return precisionPercent == 0
                    ? List.of("--rounds", String.valueOf(rounds))
                    : List.of("--precision", precisionPercent + "%", "--rounds", String.valueOf(rounds));
        }
    }

    private static final double USUAL_PRECISION_PERCENT = 1;

    /** For all variants on one workload: about 40 s of two cores, where the simulator has continuations. */
    private static final long USUAL_MOST_TRANSACTIONS = 1_360_000;

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description =
                    "Runs of each variant; with --precision, the most. An interval needs 10 on sim, 4 on threads.")
    private @Nullable Integer rounds;

    @Option(
            names = "--precision",
            paramLabel = "PERCENT",
            description = "Pick the rounds from a pilot, for intervals of this half-width.")
    private @Nullable String precision;

    boolean isGiven() {
        return rounds != null || precision != null;
    }

    /** As the user asked, or else the fewest runs that give an interval. It is the same on any Java. */
    Size asked(EngineKind engine) {
        double percent = precision == null ? 0 : OptionValues.percent("--precision", precision);
        if (precision != null && percent == 0) {
            throw new BadInputException("--precision must be more than 0");
        }
        if (rounds != null) {
            return new Size(OptionValues.inRange("--rounds", rounds, 1, Plan.MAX_ROUNDS), percent);
        }
        return new Size(precision == null ? engine.fewestRuns() : Plan.MAX_ROUNDS, percent);
    }

    /** For a user who has left all of the size to us: as precise as this Java can be while they wait. */
    static Size usual(Conditions conditions, int variants) {
        int fewest = conditions.engine().fewestRuns();
        if (conditions.length() instanceof Length.InAll length && CoroutineGroup.hasContinuations()) {
            long affordable = USUAL_MOST_TRANSACTIONS / (variants * length.transactions());
            return new Size((int) Math.max(fewest, affordable), USUAL_PRECISION_PERCENT);
        }
        return new Size(fewest, 0);
    }
}
