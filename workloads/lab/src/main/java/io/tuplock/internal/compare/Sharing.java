package io.tuplock.internal.compare;

import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Length;
import io.tuplock.internal.measure.ModelledTarget;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.model.Counter;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Decides whether the arms take turns on the baseline's table.
 *
 * <p>How far a hot table grows is mostly chance, and it moves the throughput by more than most variants do. On one table
 * that chance cancels. But so would a variant's own effect on the table, so if one may have such an effect, or is seen to
 * have one, each arm keeps tables of its own. It is all or none, since a shared table gets older than any other.
 */
final class Sharing {
    /** A table does most of its growing in the first part of the warm-up. */
    private static final int PROBES_PER_WARM_UP = 4;

    /** Below this, chance moves the table's size so little that one probe shows a variant's effect. */
    private static final double TELLING_GROWTH = 0.05;

    /** Arms that are parted by mistake would be left unresolved, so it takes strong evidence. */
    private static final int LEAST_DEVIATIONS = 4;

    private static final int PROBES = 12;

    /** Past this share of the clients' time, queues stand, and they may take longer than a turn to find their shape. */
    private static final double MOST_QUEUED = 0.2;

    /** Makes a trial's rounds, so many in all. */
    interface Prober {
        void run(Trial trial, Rounds rounds, int count) throws InterruptedException;
    }

    private Sharing() {}

    static List<Heat> alone(List<Arm> arms) {
        return arms.stream().map(arm -> new Heat(List.of(arm))).toList();
    }

    static List<Heat> heats(Trial trial, Prober prober) throws InterruptedException {
        if (trial.tables() == Trial.Tables.SHARED && trial.arms().stream().allMatch(TurnTaker.class::isInstance)) {
            return List.of(new Heat(trial.arms()));
        }
        if (trial.tables() == Trial.Tables.OWN
                || !(trial.arms().get(trial.baseline()) instanceof WorkloadArm baseline
                        && baseline.target() instanceof ModelledTarget)) {
            return alone(trial.arms());
        }
        List<WorkloadArm> sharing = new ArrayList<>(List.of(baseline));
        for (Arm each : trial.arms()) {
            if (!each.equals(baseline) && each instanceof WorkloadArm arm && differsOnlyInVariant(arm, baseline)) {
                sharing.add(arm);
            }
        }
        if (sharing.size() == 1 || sharing.size() < trial.arms().size()) {
            return alone(trial.arms());
        }
        OptionalLong usualPages =
                trial.tables() == Trial.Tables.SHARED ? OptionalLong.of(0) : probed(trial, sharing, prober);
        return usualPages.isPresent()
                ? List.of(new Heat(List.copyOf(sharing), usualPages.getAsLong()))
                : alone(trial.arms());
    }

    private static boolean differsOnlyInVariant(WorkloadArm arm, WorkloadArm baseline) {
        return arm.target().equals(baseline.target())
                && arm.spec().workload().equals(baseline.spec().workload())
                && arm.spec().conditions().equals(baseline.spec().conditions());
    }

    /** What it does not prune, or where it puts a version, is the next turn's trouble. */
    private static boolean leavesWorkBehind(WorkloadArm arm) {
        Policies policies = arm.spec().variant().create().policies(Parameters.none());
        return policies.pruning() != Policies.postgres().pruning()
                || policies.placement() != Policies.postgres().placement();
    }

    /** The size that fresh tables grow to, or 0 if they hardly grow. Empty if the arms must not share one. */
    private static OptionalLong probed(Trial trial, List<WorkloadArm> sharing, Prober prober)
            throws InterruptedException {
        if (sharing.stream().anyMatch(Sharing::leavesWorkBehind)) {
            return OptionalLong.empty();
        }
        List<Arm> probes = sharing.stream().<Arm>map(Sharing::probe).toList();
        Trial probing =
                new Trial(trial.title() + ", growth", probes, Trial.UNCOMPARED, Effort.of(PROBES), Trial.Tables.OWN);
        Rounds rounds = new Rounds(alone(probes));
        prober.run(probing, rounds, 1);
        List<Run> firsts = probes.stream().map(probe -> rounds.of(probe).get(0)).toList();
        if (firsts.stream().anyMatch(Sharing::waitsOutlastTurns)) {
            return OptionalLong.empty();
        } else if (firsts.stream().allMatch(run -> run.finalPages() <= (1 + TELLING_GROWTH) * run.pagesAt(0))) {
            return OptionalLong.of(0);
        }
        prober.run(probing, rounds, PROBES);
        List<Sample> sizes = probes.stream()
                .map(probe -> Sample.of(rounds.of(probe), run -> StrictMath.log1p((double) run.finalPages())))
                .toList();
        Sample first = sizes.get(0);
        boolean growAlike = sizes.stream()
                .allMatch(size -> Math.abs(size.mean() - first.mean())
                        <= LEAST_DEVIATIONS * Math.sqrt((size.variance() + first.variance()) / PROBES));
        double usual = StrictMath.expm1(Sample.of(sizes, Sample::mean).mean());
        return growAlike ? OptionalLong.of(Math.round(usual)) : OptionalLong.empty();
    }

    private static boolean waitsOutlastTurns(Run run) {
        double queued = Stream.of(WaitEvent.values())
                .filter(WaitEvent::isHeavyweightLock)
                .mapToDouble(event -> run.timeSplitMicros().getOrDefault(event.label(), 0.0))
                .sum();
        double cycle = run.timeSplitMicros().values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
        return queued > MOST_QUEUED * cycle || run.counters().getOrDefault(Counter.DEADLOCKS.label(), 0L) > 0;
    }

    private static WorkloadArm probe(WorkloadArm arm) {
        Conditions conditions = arm.spec().conditions();
        Length length = conditions.warmUp().part(PROBES_PER_WARM_UP);
        return arm.changed(arm.target(), conditions.lasting(Length.none(), length), "growth");
    }
}
