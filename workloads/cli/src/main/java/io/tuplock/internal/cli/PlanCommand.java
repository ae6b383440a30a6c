package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.report.Account;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command outside this module that only makes a plan. It gets the rounds, the report and the outputs of compare. */
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
public abstract class PlanCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private OutputOptions output = new OutputOptions();

    protected abstract Plan plan();

    protected Account account() {
        return Account.NONE;
    }

    @Override
    public final Integer call() {
        return CompareCommand.carryOut(plan(), output, account(), spec.commandLine());
    }
}
