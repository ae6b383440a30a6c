package io.tuplock.internal.cli;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.options.ShellWords;
import io.tuplock.internal.options.Syntax;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Option;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Puts some of the lab's options on a command, and reads them back as a {@link Setup}. */
abstract class LabOptions implements IModelTransformer {
    private static final String ARM = "--arm";

    abstract Stream<Option<?>> options();

    /** Those of a comparison, with its arms. */
    static final class OfComparison extends LabOptions {
        @Override
        Stream<Option<?>> options() {
            return Options.all().stream().filter(option -> option != Options.CHECK_HISTORY);
        }

        @Override
        public CommandSpec transform(CommandSpec command) {
            command.addOption(OptionSpec.builder(ARM)
                    .type(List.class)
                    .auxiliaryTypes(String.class)
                    .paramLabel("'NAME: OPTIONS'")
                    .description(
                            "One of the things to compare, with options of its own. Repeatable; the first is the baseline.")
                    .build());
            // A pasted pgbench line may have it, and progress is shown anyway.
            command.addOption(OptionSpec.builder("-P", "--progress")
                    .type(String.class)
                    .hidden(true)
                    .build());
            return super.transform(command);
        }
    }

    @Override
    public CommandSpec transform(CommandSpec command) {
        options().map(Lab::syntax).map(LabOptions::specOf).forEach(command::addOption);
        return command;
    }

    private static OptionSpec specOf(Syntax syntax) {
        OptionSpec.Builder spec = OptionSpec.builder(syntax.names().toArray(String[]::new))
                .description(syntax.help().replace("%", "%%"))
                .hidden(syntax.help().isEmpty());
        if (syntax.isFlag()) {
            return spec.type(boolean.class).build();
        }
        spec.type(List.class).auxiliaryTypes(String.class).paramLabel(syntax.label());
        return (syntax.fallback() == null ? spec.arity("1") : spec.arity("0..1").fallbackValue(syntax.fallback()))
                .build();
    }

    /** An option's first long name; the others are aliases. */
    static String nameOf(OptionSpec option) {
        return Stream.of(option.names())
                .filter(name -> name.startsWith("--"))
                .findFirst()
                .orElse(option.longestName());
    }

    /** The lab's option that a command knows by this name, with or without dashes. */
    static Optional<Option<?>> find(CommandSpec command, String name) {
        OptionSpec spec = command.findOption(name);
        return Options.all().stream()
                .filter(option -> spec != null && nameOf(spec).equals(option.toString()))
                .findFirst();
    }

    /** What the user gave, but for any option of the command's own that only shares a name with one of the lab's. */
    static Setup setup(CommandSpec command) {
        Setup setup = Setup.none();
        for (Option<?> option : Options.all()) {
            OptionSpec spec = command.findOption(option.toString());
            for (String text : spec == null || spec.userObject() instanceof Field
                    ? List.<String>of()
                    : spec.originalStringValues()) {
                setup = setup.withText(option, text);
                if (option == Options.SEED && text.strip().matches("\\p{Alpha}+")) {
                    command.commandLine()
                            .getErr()
                            .println("The seed is " + setup.get(Options.SEED).orElseThrow() + ".");
                }
            }
        }
        return setup;
    }

    /** The experiment of a command that has {@link OfComparison}'s options. */
    static Experiment experiment(CommandSpec command, Setup common) {
        Experiment experiment = Experiment.of(common);
        for (String arm : command.findOption(ARM).originalStringValues()) {
            // The colon of a variant's parameters, as in spin:us=5, is followed by neither a space nor a dash.
            String[] sides = arm.split(":(?=[\\s-]|$)", 2);
            if (sides[0].strip().startsWith("-")) {
                throw new BadInputException("--arm needs a name before its options, as in --arm 'indexed: --index'");
            }
            experiment = sides.length == 1
                    ? experiment.arm(arm)
                    : experiment.arm(sides[0].strip(), armSetup(sides[0].strip(), sides[1], common));
        }
        return experiment;
    }

    private static Setup armSetup(String name, String line, Setup common) {
        CommandSpec arm = CommandSpec.create().name("tuplock compare");
        new OfComparison().options().map(Lab::syntax).map(LabOptions::specOf).forEach(arm::addOption);
        IdleOptions idle = new IdleOptions();
        arm.addMixin("idle", CommandSpec.forAnnotatedObject(idle));
        try {
            Tuplock.configure(new CommandLine(arm))
                    .parseArgs(ShellWords.split(line).toArray(String[]::new));
            idle.refuseStrayWords(common.with(setup(arm)));
            return setup(arm);
        } catch (ParameterException e) {
            throw new BadInputException("--arm " + name + ": " + ErrorHandler.describe(e), e);
        } catch (BadInputException e) {
            throw new BadInputException("--arm " + name + ": " + e.getMessage(), e);
        }
    }
}
