package io.tuplock.internal.cli;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.report.Reports;
import io.tuplock.internal.report.findings.Findings;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsCsv;
import io.tuplock.internal.results.ResultsJson;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where results go, and in what form. */
final class OutputOptions {
    /** Findings are made only if a chart is asked for. */
    private record Product(Results results, Document report, Supplier<Findings> findings) {}

    private record Destination(String file, Function<Product, String> format) {
        boolean isStandardOutput() {
            return file.equals("-");
        }
    }

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Save every run's figures; - prints them in place of the tables.")
    @Writes
    private @Nullable String json;

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            description = "Save a line for each result; - prints them in place of the tables.")
    @Writes
    private @Nullable String csv;

    @Option(
            names = {"-o", "--report"},
            paramLabel = "FILE.html",
            description = "Save one page with the verdict and its charts. FILE.svg gets the leading chart alone.")
    @Writes
    private @Nullable String report;

    @Option(names = "--markdown", description = "Print the verdict first, as plain text for a reply on a mailing list.")
    private boolean markdown;

    /** Refuses, before the runs, a destination that would fail after them. */
    void check() {
        if (destinations().stream().filter(Destination::isStandardOutput).count() > (markdown ? 0 : 1)) {
            throw new BadInputException("two outputs would go to standard output");
        }
        destinations().stream()
                .filter(destination -> !destination.isStandardOutput())
                .forEach(destination -> AtomicFiles.checkWritable(Path.of(destination.file())));
    }

    boolean isAskedFor() {
        return markdown || !destinations().isEmpty();
    }

    void write(Findings findings, PrintWriter out) {
        write(new Product(findings.merged(), Reports.of(findings), () -> findings), out);
    }

    void write(Results results, Account account, PrintWriter out) {
        write(new Product(results, Reports.of(results, account), () -> Findings.of(results)), out);
    }

    /** Prints first, so that a full disk does not lose the verdict. An interrupt before any run saves nothing. */
    private void write(Product outcome, PrintWriter out) {
        Results results = outcome.results();
        out.print(destinations().stream()
                .filter(Destination::isStandardOutput)
                .map(destination -> destination.format().apply(outcome))
                .findFirst()
                .orElseGet(markdown ? outcome.report()::markdown : outcome.report()::plain));
        out.flush();
        for (Destination destination : destinations()) {
            if (!destination.isStandardOutput() && !results.results().isEmpty()) {
                AtomicFiles.write(
                        Path.of(destination.file()), destination.format().apply(outcome));
            }
        }
    }

    private List<Destination> destinations() {
        List<Destination> destinations = new ArrayList<>();
        if (json != null) {
            destinations.add(new Destination(json, outcome -> ResultsJson.format(outcome.results())));
        }
        if (csv != null) {
            destinations.add(new Destination(
                    csv, outcome -> ResultsCsv.format(outcome.results().results())));
        }
        if (report != null) {
            boolean chartAlone = report.toLowerCase(Locale.ROOT).endsWith(".svg");
            destinations.add(new Destination(
                    report,
                    outcome -> chartAlone
                            ? Reports.leadingChart(outcome.findings().get())
                            : outcome.report().html()));
        }
        return destinations;
    }
}
