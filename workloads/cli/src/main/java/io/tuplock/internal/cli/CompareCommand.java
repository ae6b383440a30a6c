package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.compare.WorkloadArm;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.Results;
import io.tuplock.lab.Setup;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "compare",
        description = "Say which variant, script, setting or build is faster, by how much, and why.",
        modelTransformer = LabOptions.OfComparison.class,
        footer = {
            "",
            "Examples:",
            "  tuplock compare                                   the published variants, on 32 modelled cores",
            "  tuplock compare --engine threads                  the same, measured on this machine",
            "  tuplock compare --cores 64 --precision 0.5%%       as many runs as that interval takes",
            "  tuplock compare --variant MyIdea.java --markdown  your own against master, for a reply",
            "  tuplock compare --variants master,master          how much is noise?",
            "  tuplock compare --workload high-contention --arm 'scan:' --arm 'key: --index'",
            "  tuplock compare -b tpcb-like --arm 'old: --pg-bin old/bin' --arm 'new: --pg-bin new/bin'",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class CompareCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private IdleOptions idle = new IdleOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        Setup common = LabOptions.setup(spec);
        idle.refuseStrayWords(common);
        return carryOut(Lab.plan(LabOptions.experiment(spec, common)), output, Account.NONE, spec.commandLine());
    }

    static int carryOut(Plan plan, OutputOptions output, Account account, CommandLine command) {
        output.check();
        warnOfLongVirtualTime(plan, command.getErr());
        return runAndWrite(progress -> Comparison.run(plan, progress), output, account, command);
    }

    /** Makes the runs under a progress bar, and writes what they found, or after Ctrl-C what they had found. */
    static int runAndWrite(
            Function<Progress, Results> runs, OutputOptions output, Account account, CommandLine command) {
        return CtrlC.during(() -> {
            Results results;
            try (ProgressBar progress = new ProgressBar(command.getErr())) {
                results = runs.apply(progress);
            }
            output.write(results, account, command.getOut());
            return ExitStatus.of(results);
        });
    }

    /** A pasted pgbench line asks for minutes, which take hours to model. */
    private static void warnOfLongVirtualTime(Plan plan, PrintWriter err) {
        if (plan.trials().stream()
                .flatMap(trial -> trial.arms().stream())
                .anyMatch(each -> each instanceof WorkloadArm arm
                        && arm.engine().isModelled()
                        && arm.spec().conditions().length().duration().toSeconds() > 1)) {
            err.println("-T is virtual time here, and each second of it can take many to model."
                    + " For a quick answer leave -T out; for real time add --engine threads.");
        }
    }
}
