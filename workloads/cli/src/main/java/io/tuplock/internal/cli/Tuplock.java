package io.tuplock.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.io.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The entry point. Every command inherits {@code --help} and the layout of its help from here. */
@Command(
        name = "tuplock",
        description = "Is a change to PostgreSQL's update path right, is it faster, and why?",
        subcommands = {
            CompareCommand.class,
            RunCommand.class,
            SweepCommand.class,
            ReportCommand.class,
            SpecCommand.class,
            TraceCommand.class,
            CrosscheckCommand.class,
            ServeCommand.class,
            VerifyCommand.class,
            ReplayCommand.class,
            VariantsCommand.class,
            NewVariantCommand.class,
            StudyCommand.class,
            CalibrateCommand.class,
            HelpCommand.class,
        },
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Exit status: 0 done, 1 a check found a fault, 2 bad input, 130 interrupted."},
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Tuplock.Version.class,
        abbreviateSynopsis = true,
        sortOptions = false,
        usageHelpWidth = 100)
public final class Tuplock {
    private Tuplock() {}

    public static void main(String[] args) {
        // A class fixes its assertions as it is first used, so this cannot wait for the arguments to be parsed.
        if (Stream.of(args).limit(2).anyMatch(word -> word.matches("verify|replay|postgres-bugs"))) {
            Tuplock.class.getClassLoader().setPackageAssertionStatus("io.tuplock", true);
        }
        runAndExit(new Tuplock(), args);
    }

    /** Runs a command line of this program or, with the same errors and exit statuses, of {@code jmh/run}. */
    public static void runAndExit(Object program, String... args) {
        Locale.setDefault(Locale.ROOT);
        PrintWriter out = utf8(FileDescriptor.out);
        PrintWriter err = utf8(FileDescriptor.err);
        int status = run(program, out, err, args);
        // A reader that closes its pipe early, as head does, has all that it wants. A file has lost something.
        if (out.checkError() && Files.isRegularFile(Path.of("/dev/stdout"))) {
            int refused = ErrorHandler.report(
                    new BadInputException("cannot write all of the output: is the disk full?"), err);
            status = status == ExitStatus.DONE ? refused : status;
        }
        System.exit(status);
    }

    /** Runs one command line, and returns its exit status. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        return run(new Tuplock(), out, err, args);
    }

    private static int run(Object program, PrintWriter out, PrintWriter err, String... args) {
        CommandLine commandLine = configure(new CommandLine(program))
                .setOut(out)
                .setErr(err)
                .setUsageHelpLongOptionsMaxWidth(26)
                .setExecutionStrategy(Tuplock::runOrList)
                .setParameterExceptionHandler((mistake, arguments) -> ErrorHandler.report(mistake, err))
                .setExecutionExceptionHandler((failure, command, parsed) -> ErrorHandler.report(failure, err));
        try {
            return commandLine.execute(IdleOptions.withHostSpelledOut(args));
        } catch (OutOfMemoryError e) {
            return ErrorHandler.report(e, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** How every command's arguments are read. */
    static CommandLine configure(CommandLine commandLine) {
        return commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true);
    }

    /** A command that only holds others, given none of them, lists them. */
    private static int runOrList(CommandLine.ParseResult parsed) {
        CommandLine last =
                parsed.asCommandLineList().get(parsed.asCommandLineList().size() - 1);
        Object command = last.getCommand();
        if ((command instanceof Tuplock || command instanceof StudyCommand) && !last.isVersionHelpRequested()) {
            last.usage(last.getOut());
            return ExitStatus.DONE;
        }
        try {
            FileGuard.check(last.getCommandSpec());
        } catch (IllegalArgumentException refusal) {
            return ErrorHandler.report(refusal, last.getErr());
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
    }

    /** Which Java the launcher chose, for commands whose speed depends on it. */
    static String whichJava() {
        return "Java " + System.getProperty("java.version") + " in " + System.getProperty("java.home");
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Tuplock.class.getPackage().getImplementationVersion();
            return new String[] {"tuplock " + Objects.requireNonNullElse(version, "(unpackaged)"), whichJava()};
        }
    }
}
