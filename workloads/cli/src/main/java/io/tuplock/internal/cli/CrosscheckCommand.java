package io.tuplock.internal.cli;

import io.tuplock.internal.crosscheck.Crosscheck;
import io.tuplock.internal.crosscheck.Crosscheck.Outcome;
import io.tuplock.internal.crosscheck.Crosscheck.Verdict;
import io.tuplock.internal.crosscheck.PostgresAddress;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.tester.OutputDiff;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "crosscheck",
        description = "Compare tuplock with your PostgreSQL 18 on random schedules.",
        footer = {
            "",
            "It makes a database of its own on the server, and drops it afterwards.",
            "",
            "Example:",
            "  tuplock crosscheck --postgres postgresql://postgres@localhost:5418 --schedules 200",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec and the address.
final class CrosscheckCommand implements Callable<Integer> {
    private static final int MAX_SCHEDULES = 10_000_000;
    /** Each costs a long search, and a fault that shows this often needs no more examples. */
    private static final int MAX_DIFFERENCES = 10;

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--postgres",
            required = true,
            paramLabel = "ADDRESS",
            description = "postgresql://USER@HOST:PORT/DB, or \"host=HOST port=PORT user=USER\".")
    private String address;

    @Option(names = "--schedules", paramLabel = "N", description = "How many (default: 1000).")
    private int schedules = 1000;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The first schedule's; each next is one more (default: 1).")
    private long seed = 1;

    @Option(names = "--variant", paramLabel = "VARIANT", description = "A name or a .java file (default: master).")
    private String variant = "master";

    @Option(names = "--headers", description = "Compare tuple headers too. Needs pageinspect and an idle server.")
    private boolean headers;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Save each difference there, as a spec and PostgreSQL's output.")
    @Writes(inside = "(headers|seed)-.*\\.(spec|out)")
    private @Nullable Path folder;

    @Override
    public Integer call() {
        OptionValues.inRange("--schedules", schedules, 1, MAX_SCHEDULES);
        PostgresAddress postgres = PostgresAddress.parse(address);
        if (folder != null) {
            AtomicFiles.makeFolder(folder);
            AtomicFiles.checkWritable(folder.resolve(name(seed) + ".spec"));
        }
        PrintWriter out = spec.commandLine().getOut();
        int differences = 0;
        try (Crosscheck crosscheck = new Crosscheck(postgres, new SpecOptions().under(variant), headers);
                ProgressBar progress = new ProgressBar(spec.commandLine().getErr())) {
            progress.begin("PostgreSQL " + crosscheck.postgresVersion(), schedules);
            for (int i = 0; i < schedules && differences < MAX_DIFFERENCES; i++) {
                Outcome outcome = crosscheck.run(seed + i);
                differences += outcome.verdict() == Verdict.DIFFERENT ? 1 : 0;
                if (outcome.verdict() != Verdict.SAME && outcome.verdict() != Verdict.RACE) {
                    report(seed + i, outcome, out);
                }
                progress.runEnded();
            }
            out.print(crosscheck.summary());
        }
        return differences == 0 ? ExitStatus.DONE : ExitStatus.FAULT;
    }

    private void report(long schedule, Outcome outcome, PrintWriter out) {
        out.print("Seed " + schedule + " differs"
                + switch (outcome.verdict()) {
                    case UNMATCHED_RACE -> ", in some runs of a race";
                    case PLAN -> ", and has a statement that depends on the plan";
                    default -> "";
                }
                + ":\n");
        out.print(OutputDiff.unified("PostgreSQL", outcome.postgres(), "tuplock", outcome.tuplock()) + "\n");
        out.flush();
        PrintWriter err = spec.commandLine().getErr();
        outcome.planNotes().forEach(note -> err.print("Seed " + schedule + ": " + note + "\n"));
        err.flush();
        if (folder != null) {
            String origin = "# Made by tuplock crosscheck --seed " + schedule + (headers ? " --headers" : "") + ".\n\n";
            AtomicFiles.write(folder.resolve(name(schedule) + ".spec"), origin + SpecWriter.write(outcome.spec()));
            AtomicFiles.write(folder.resolve(name(schedule) + ".out"), outcome.postgres());
        }
    }

    private String name(long schedule) {
        return (headers ? "headers-" : "seed-") + schedule;
    }
}
