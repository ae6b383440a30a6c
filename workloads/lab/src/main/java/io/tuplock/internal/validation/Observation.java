package io.tuplock.internal.validation;

import io.tuplock.internal.statistics.Sample;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a run showed, or several on average, wherever they ran.
 *
 * @param conflictShare the share of updates that found their row updated by another transaction
 * @param waits the share of the backends' time under each wait event, as pg_stat_activity labels it
 */
public record Observation(double tps, double conflictShare, double pages, Map<String, Double> waits) {
    static Observation mean(List<Observation> runs) {
        Map<String, Double> waits = new TreeMap<>();
        runs.forEach(run -> run.waits.forEach((event, share) -> waits.merge(event, share / runs.size(), Double::sum)));
        return new Observation(
                Sample.of(runs, Observation::tps).mean(),
                Sample.of(runs, Observation::conflictShare).mean(),
                Sample.of(runs, Observation::pages).mean(),
                waits);
    }
}
