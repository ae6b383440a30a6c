package io.tuplock.internal.cli;

import io.tuplock.internal.calibration.Calibration;
import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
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
            "",
            "Examples:",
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

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        if (printed != null) {
            if (file != null) {
                throw new BadInputException("--print writes to standard output, so it does not go with --out");
            }
            out.print(CostProfile.load(printed).toText("Costs in nanoseconds. No step includes another."));
            return ExitStatus.DONE;
        }
        Path destination = file == null ? nativeFile() : file;
        AtomicFiles.checkWritable(destination);
        CostProfile profile;
        try (ProgressBar progress = new ProgressBar(spec.commandLine().getErr(), "steps")) {
            profile = Calibration.measure(EACH_MEASUREMENT, progress);
        }
        String origin = "Measured on " + Figures.count(Runtime.getRuntime().availableProcessors(), "core") + " ("
                + System.getProperty("os.name") + ", " + System.getProperty("os.arch") + "), Java "
                + System.getProperty("java.version") + "." + (Calibration.hadIdleCores(profile) ? "" : BUSY);
        AtomicFiles.write(destination, profile.toText(origin));
        out.print(new Document()
                .heading("What each step costs tuplock on this machine")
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
