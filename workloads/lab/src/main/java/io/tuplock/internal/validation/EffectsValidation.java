package io.tuplock.internal.validation;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.text.Figures;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import io.tuplock.model.Counter;
import java.time.Duration;
import java.util.List;

/** Models every {@link Effect} that was measured, as it was measured: on a fresh table, with no warm-up and no vacuum. */
public final class EffectsValidation implements Account {
    private static final double THROUGHPUT_AIM = 0.25;

    private final List<Effect> effects;

    public EffectsValidation() {
        this(Effect.all());
    }

    EffectsValidation(List<Effect> effects) {
        this.effects = effects;
    }

    /** Models them all, with the shipped costs unless {@code costs} has an option that chooses others. */
    public Results run(Setup costs, Duration length, int rounds, List<String> command, Progress progress) {
        List<Arm> arms =
                effects.stream().map(effect -> arm(effect, costs, length)).toList();
        Trial trial = new Trial("effects", arms, Trial.UNCOMPARED, Effort.of(rounds), Trial.Tables.OWN);
        return Comparison.run(Plan.of(command, List.of(trial), 1), progress);
    }

    private static Arm arm(Effect effect, Setup costs, Duration length) {
        Setup setup = costs.with(Options.ENGINE, EngineKind.SIM.label())
                .with(Options.CORES, Effect.CORES)
                .with(Options.VARIANTS, effect.variant())
                .with(Options.CLIENTS, effect.load().clients())
                .with(Options.JOBS, effect.load().jobs())
                .with(Options.TIME, length)
                .with(Options.WARMUP, Duration.ZERO)
                .with(Options.VACUUM_EVERY, Duration.ZERO);
        return Validation.arm(effect.title(), setup, unused -> effect.workload());
    }

    @Override
    public void write(Results results, Document page) {
        if (!results.complete()) {
            return;
        }
        TextTable masters =
                new TextTable("<case", "tps", "measured", "error", "waits", "measured", "switches", "measured");
        TextTable changes = new TextTable(
                "<case", "<change", "ratio", "measured", "interval", "waits", "measured", "switches", "measured", "<");
        int close = 0;
        int predicted = 0;
        int contradicted = 0;
        for (Effect effect : effects) {
            Result result = find(results, effect.title());
            if (effect.isMaster()) {
                double error = result.tps() / effect.tps() - 1;
                close += Math.abs(error) <= THROUGHPUT_AIM ? 1 : 0;
                masters.row(
                        effect.load().name(),
                        Figures.whole(result.tps()),
                        Figures.whole(effect.tps()),
                        Figures.signed(100 * error, 0) + "%",
                        Figures.fixed(waits(result), 2),
                        Figures.fixed(effect.waits(), 2),
                        Figures.fixed(switches(result), 1),
                        Figures.fixed(effect.switches(), 1));
            } else {
                double ratio = result.tps()
                        / find(results, effect.load().name() + " " + Effect.MASTER)
                                .tps();
                predicted += effect.isPredictedBy(ratio) ? 1 : 0;
                contradicted += effect.isContradictedBy(ratio) ? 1 : 0;
                changes.row(
                        effect.load().name(),
                        effect.change(),
                        Figures.fixed(ratio, 2),
                        Figures.fixed(effect.ratio(), 2),
                        Figures.fixed(effect.low(), 2) + " to " + Figures.fixed(effect.high(), 2),
                        Figures.fixed(waits(result), 2),
                        Figures.fixed(effect.waits(), 2),
                        Figures.fixed(switches(result), 1),
                        Figures.fixed(effect.switches(), 1),
                        effect.isContradictedBy(ratio) ? "wrong sign" : effect.isPredictedBy(ratio) ? "" : "missed");
            }
        }
        long cases = effects.stream().filter(Effect::isMaster).count();
        Result first = results.results().get(0);
        page.verdict()
                .heading("The model of " + Effect.CORES + " cores beside a patched PostgreSQL")
                .bullets(List.of(
                        "The effect is predicted for " + predicted + " of "
                                + Figures.count(effects.size() - cases, "change") + ".",
                        "Large effects that have the wrong sign: " + contradicted + ".",
                        "Under master, throughput is within 25% in " + close + " of " + Figures.count(cases, "case")
                                + ".",
                        "Anything said of more than " + Effect.CORES + " cores is extrapolation."));
        page.notes(List.of(
                        "Measured: PostgreSQL 18.3 on an AMD EPYC virtual machine under Linux, in 12 runs of 2 s.",
                        "Modelled: " + Figures.count(first.runs().size(), "run") + " of each, with the "
                                + first.settings().get("costs")
                                + " costs. A modelled figure stands before the measured one."))
                .paragraph("Under master. Waits for heavyweight locks and context switches are for each transaction.")
                .table(masters)
                .paragraph(
                        "Throughput over master's. An effect is predicted if it lies within the measured 95% interval,"
                                + " widened by 10% at each end.")
                .table(changes);
    }

    static double switches(Result result) {
        return result.figure(Run.CONTEXT_SWITCHES_PER_SECOND) / result.tps();
    }

    private static double waits(Result result) {
        return (double) (result.count(Counter.XACT_SLEEP)
                        + result.count(Counter.TUPLE_LOCK_SLEEP)
                        + result.count(Counter.VARIANT_LOCK_SLEEP))
                / (double) result.transactions();
    }

    private static Result find(Results results, String arm) {
        return results.results().stream()
                .filter(result -> result.name().equals(arm))
                .findFirst()
                .orElseThrow();
    }
}
