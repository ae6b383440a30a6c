package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.ResultsCsv;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.text.Page;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where results go, and in what form. */
final class OutputOptions {
    private record Destination(String file, Function<Results, String> format) {
        boolean isStandardOutput() {
            return file.equals("-");
        }
    }

    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Save every run's figures; - prints them in place of the tables.")
    private @Nullable String json;

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            description = "Save a line for each result; - prints them in place of the tables.")
    private @Nullable String csv;

    @Option(names = "--markdown", description = "Print the verdict first, as plain text for a reply on a mailing list.")
    private boolean markdown;

    /** Refuses, before the runs, a destination that would fail after them. */
    void check() {
        List<String> places = new ArrayList<>(markdown ? List.of("-") : List.of());
        for (Destination destination : destinations()) {
            String place = destination.file();
            if (!destination.isStandardOutput()) {
                AtomicFiles.checkWritable(Path.of(place));
                place = Path.of(place).toAbsolutePath().normalize().toString();
            }
            if (places.contains(place)) {
                throw new BadInputException(
                        "two outputs would go to " + (destination.isStandardOutput() ? "standard output" : place));
            }
            places.add(place);
        }
    }

    /** Prints first, so that a full disk does not lose the verdict. An interrupt before any run saves nothing. */
    void write(Results results, BiConsumer<Results, Page> text, PrintWriter out) {
        Page page = markdown ? Page.markdown() : Page.plain();
        text.accept(results, page);
        out.print(destinations().stream()
                .filter(Destination::isStandardOutput)
                .map(destination -> destination.format().apply(results))
                .findFirst()
                .orElseGet(page::toString));
        out.flush();
        for (Destination destination : destinations()) {
            if (!destination.isStandardOutput() && !results.results().isEmpty()) {
                AtomicFiles.write(
                        Path.of(destination.file()), destination.format().apply(results));
            }
        }
    }

    private List<Destination> destinations() {
        List<Destination> destinations = new ArrayList<>();
        if (json != null) {
            destinations.add(new Destination(json, ResultsJson::format));
        }
        if (csv != null) {
            destinations.add(new Destination(csv, results -> ResultsCsv.format(results.results())));
        }
        return destinations;
    }
}
