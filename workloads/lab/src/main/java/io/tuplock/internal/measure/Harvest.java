package io.tuplock.internal.measure;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Latency;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sim.TimeSplit;
import io.tuplock.model.Counters;
import java.util.LinkedHashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** What one arm's clients have done in a round, over all its turns. */
final class Harvest {
    final Histogram latencies = Histograms.empty();
    final Map<String, Long> inConflicts = new LinkedHashMap<>();
    final Map<String, Double> figures = new LinkedHashMap<>();
    final Timeline timeline;
    Counters counters = Counters.ZERO;
    TimeSplit time = TimeSplit.ZERO;
    double clientBusyNanos;
    /** Every client sees all the machine's context switches, so this goes with the sum of their time. */
    double switchesSeen;

    long succeeded;
    long failed;
    long retries;

    Harvest(Timeline timeline) {
        this.timeline = timeline;
    }

    Run sumUp(RunSpec spec) {
        if (succeeded == 0) {
            throw new BadInputException(
                    failed > 0
                            ? "every transaction failed: allow more tries with --max-tries"
                            : figures.getOrDefault(Run.SKIPPED, 0.0) > 0
                                    ? "every transaction was skipped: raise -L, or lower -R"
                                    : "no transaction " + (retries > 0 ? "succeeded" : "began") + " in "
                                            + spec.conditions().length().describe() + ": lengthen the run with -T");
        }
        Map<String, Double> split = new LinkedHashMap<>();
        if (time.totalNanos() > 0) {
            figures.put(Run.CLIENT_BUSY_SHARE, clientBusyNanos / time.totalNanos());
            figures.put(Run.CONTEXT_SWITCHES_PER_SECOND, 1e9 * switchesSeen / time.totalNanos());
            split.put(Run.WORK, microsEach(time.workNanos()));
            for (WaitEvent event : WaitEvent.values()) {
                if (time.reportedNanos(event) > 0) {
                    split.put(event.label(), microsEach(time.waitNanos(event)));
                    figures.put(Run.WAIT_SHARE + event.label(), (double) time.reportedNanos(event) / time.totalNanos());
                }
            }
            split.put(Run.RUN_QUEUE, microsEach(time.runQueueNanos()));
            split.values().removeIf(part -> part == 0);
        }
        return new Run(
                spec.seed(),
                succeeded,
                failed,
                retries,
                timeline.seconds(),
                succeeded / timeline.seconds(),
                Latency.ofNanos(latencies),
                Histograms.encode(latencies),
                counters.asMap(),
                inConflicts,
                split,
                figures,
                timeline.moments());
    }

    private double microsEach(long nanos) {
        return nanos / 1e3 / succeeded;
    }
}
