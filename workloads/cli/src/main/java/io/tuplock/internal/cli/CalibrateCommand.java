package io.tuplock.internal.cli;

import io.tuplock.internal.calibration.Calibration;
import io.tuplock.internal.calibration.PostgresCalibration;
import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.servers.Programs;
import io.tuplock.internal.text.Figures;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "calibrate",
        description = "Measure what each step costs on this machine, for --costs native.",
        footer = {
            "",
            "It times tuplock's own engine, not PostgreSQL, and takes about 20 s on an idle machine.",
            "With --pg-bin it times PostgreSQL instead, in a cluster of its own. That needs Linux, taskset and two cores.",
            "",
            "Examples:",
            "  tuplock calibrate --pg-bin /usr/lib/postgresql/18/bin -o mine.csv",
            "  tuplock calibrate && tuplock compare --costs native",
            "  tuplock calibrate --print postgres > mine.csv"
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class CalibrateCommand implements Callable<Integer> {
    private static final Duration EACH_MEASUREMENT = Duration.ofMillis(900);
    private static final String BUSY = " Two cores were not idle, so the figures may be far too high, and those for"
            + " cache lines and idle cores are PostgreSQL's. Calibrate again on an idle machine.";

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "Save the profile here (default: ~/.config/tuplock/native.csv, where --costs native looks).")
    @Writes
    private @Nullable Path file;

    @Option(
            names = "--print",
            paramLabel = "PROFILE",
            description = "Measure nothing, and print postgres, native or a file in full, to be edited.")
    private @Nullable String printed;

    @Option(
            names = "--pg-bin",
            paramLabel = "DIR",
            description = "Time the PostgreSQL whose programs are in this folder. Needs --out.")
    private @Nullable Path postgres;

    @Option(names = "--tcp", description = "With --pg-bin: price round trips over loopback TCP, not a Unix socket.")
    private boolean overTcp;

    @Override
    public Integer call() throws InterruptedException {
        // Only PostgreSQL's probes have anything to tidy up.
        return postgres == null
                ? calibrate()
                : CtrlC.during(() -> {
                    try {
                        return calibrate();
                    } catch (InterruptedException e) {
                        spec.commandLine().getErr().println("Stopped. Nothing was saved.");
                        return ExitStatus.INTERRUPTED;
                    }
                });
    }

    private int calibrate() throws InterruptedException {
        PrintWriter out = spec.commandLine().getOut();
        if (overTcp && postgres == null) {
            throw new BadInputException("--tcp needs --pg-bin");
        }
        if (printed != null) {
            if (file != null || postgres != null) {
                throw new BadInputException(
                        "--print writes to standard output, so it does not go with --out or --pg-bin");
            }
            out.print(CostProfile.load(printed).toText("Costs in nanoseconds. No step includes another."));
            return ExitStatus.DONE;
        }
        if (postgres != null && file == null) {
            throw new BadInputException(
                    "--pg-bin needs --out FILE, since the native profile is of tuplock's own engine");
        }
        Path destination = file == null ? nativeFile() : file;
        AtomicFiles.checkWritable(destination);
        String machine = "Measured on " + Figures.count(Runtime.getRuntime().availableProcessors(), "core") + " ("
                + System.getProperty("os.name") + ", " + System.getProperty("os.arch") + ")";
        CostProfile profile;
        String origin;
        try (ProgressBar progress = new ProgressBar(spec.commandLine().getErr(), "steps")) {
            if (postgres == null) {
                profile = Calibration.measure(EACH_MEASUREMENT, progress);
                origin = machine + ", Java " + System.getProperty("java.version") + "."
                        + (Calibration.hadIdleCores(profile) ? "" : BUSY);
            } else {
                PostgresCalibration timed = PostgresCalibration.measure(new Programs(postgres), overTcp, progress);
                profile = timed.profile();
                origin = machine + ", over " + (overTcp ? "loopback TCP" : "a Unix socket")
                        + ". The quartiles of an UPDATE's time were " + Figures.share(timed.spread()) + " apart.";
            }
        }
        AtomicFiles.write(destination, profile.toText(origin));
        out.print(new Document()
                .heading("What each step costs " + (postgres == null ? "tuplock" : "PostgreSQL") + " on this machine")
                .paragraph(origin)
                .table(table(profile))
                .paragraph("Saved in " + destination + ". Use it with --costs "
                        + (file == null ? CostProfile.NATIVE : file))
                .plain());
        return ExitStatus.DONE;
    }

    private static Path nativeFile() {
        Path file = CostProfile.nativeFile();
        AtomicFiles.makeFolder(Objects.requireNonNull(file.getParent()));
        return file;
    }

    private static TextTable table(CostProfile profile) {
        TextTable table = new TextTable("<step", "ns", "in postgres", "<source");
        for (Cost cost : profile.costs()) {
            double inPostgres = CostProfile.postgres().nanos(cost.name());
            table.row(cost.name(), Figures.brief(cost.nanos()), Figures.brief(inPostgres), cost.source());
        }
        return table;
    }
}
