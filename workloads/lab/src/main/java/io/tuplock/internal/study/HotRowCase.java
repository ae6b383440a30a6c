package io.tuplock.internal.study;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.compare.WorkloadArm;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.Validated;
import io.tuplock.internal.validation.Effect;
import io.tuplock.internal.validation.EffectLoad;
import io.tuplock.internal.workload.Workload;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One load on one machine.
 *
 * @param flush how long the log's flush takes, if not as in the costs
 */
record HotRowCase(EffectLoad load, int cores, @Nullable Duration flush) {
    private static final int MANY_CORES = 16;
    private static final Duration SLOW_DISK = Duration.ofMillis(2);

    /** Every load that was measured, and then others on more cores or a slower disk. */
    static List<HotRowCase> all() {
        List<HotRowCase> cases = new ArrayList<>();
        Effect.all().stream()
                .map(Effect::load)
                .filter(load -> load.clients() > 1)
                .distinct()
                .forEach(load -> cases.add(new HotRowCase(load, Validated.CORES, null)));
        cases.add(unmeasured("block", "logged", 1, 16, Validated.CORES, SLOW_DISK));
        cases.add(unmeasured("autocommit", "logged", 1, 16, Validated.CORES, null));
        cases.add(unmeasured("autocommit", "key", 1, 8, MANY_CORES, null));
        cases.add(unmeasured("autocommit", "key", 1, 32, MANY_CORES, null));
        cases.add(unmeasured("autocommit", "key", 10, 50, MANY_CORES, null));
        cases.add(unmeasured("block", "key", 1, 8, MANY_CORES, null));
        cases.add(unmeasured("block", "key", 1, 32, MANY_CORES, null));
        cases.add(unmeasured("block", "key", 10, 50, MANY_CORES, null));
        cases.add(unmeasured("block", "logged", 1, 16, MANY_CORES, null));
        return cases;
    }

    private static HotRowCase unmeasured(
            String script, String setup, int rows, int clients, int cores, @Nullable Duration flush) {
        return new HotRowCase(new EffectLoad("", script, setup, rows, clients, Math.max(2, cores / 4)), cores, flush);
    }

    String title() {
        String commit = flush != null
                ? ", " + flush.toMillis() + " ms flush"
                : load.setup().equals("logged") ? ", logged" : "";
        return String.join(
                        ", ",
                        Figures.count(cores, "core"),
                        load.script(),
                        Figures.count(load.rows(), "row"),
                        Figures.count(load.clients(), "client"))
                + commit;
    }

    /** Brief holds of one row queue up only now and then, behind a backend that has lost its core. Turns are too short for it. */
    private boolean formsConvoys() {
        return load.script().equals("autocommit")
                && load.setup().equals("key")
                && load.rows() == 1
                && cores == Validated.CORES;
    }

    /** The tellers stand in while the runs are planned, since they have as many statements. */
    Trial trial(Setup common) {
        Setup setup = common.with(Options.ROWS, load.rows())
                .with(Options.TRANSACTION_BLOCK, load.script().equals("block"))
                .with(Options.CORES, cores)
                .with(Options.CLIENTS, load.clients())
                .with(Options.JOBS, load.jobs());
        Trial planned = Lab.plan(Experiment.of(flush == null ? setup : setup.with(Options.FLUSH_LATENCY, flush)))
                .trials()
                .get(0);
        Workload workload = load.workload();
        List<Arm> arms = planned.arms().stream()
                .map(WorkloadArm.class::cast)
                .<Arm>map(arm ->
                        arm.with(arm.name(), workload).shortenedTo(common.has(Options.TIME) || formsConvoys() ? 1 : 2))
                .toList();
        return new Trial(
                title(),
                arms,
                planned.baseline(),
                planned.effort(),
                formsConvoys() ? Trial.Tables.OWN : planned.tables());
    }
}
