package io.tuplock.internal.validation;

import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.statistics.Sample;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.ResultsText;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A validation in words and tables. The aims are judged only at points that nothing was fitted to. */
record Accuracy(List<Validation.Point> points) implements Account {
    private static final int THROUGHPUT_AIM_PERCENT = 25;
    private static final int CONFLICT_AIM_FACTOR = 2;
    private static final List<String> NAMED_EVENTS = Stream.of(
                    WaitEvent.CLIENT_READ, WaitEvent.TRANSACTION_ID, WaitEvent.TUPLE, WaitEvent.BUFFER_CONTENT)
            .map(WaitEvent::label)
            .toList();

    private record Line(Validation.Point point, Result real, Result shipped, Result fitted) {
        boolean isFittedTo() {
            return Fit.POINTS.contains(point);
        }

        double errorPercent(Result model) {
            return 100 * (model.tps() / real.tps() - 1);
        }

        boolean isClose(Result model) {
            return Math.abs(errorPercent(model)) <= THROUGHPUT_AIM_PERCENT;
        }

        boolean conflictsAgree() {
            return Math.max(real.conflictShare(), fitted.conflictShare())
                    <= CONFLICT_AIM_FACTOR * Math.min(real.conflictShare(), fitted.conflictShare());
        }

        Stream<Result> both() {
            return Stream.of(real, fitted);
        }
    }

    @Override
    public void write(Results results, Document page) {
        if (!results.complete()) {
            return;
        }
        List<Line> lines = points.stream()
                .map(point -> new Line(
                        point,
                        Validation.find(results, Validation.REAL, point),
                        Validation.find(results, Validation.SHIPPED, point),
                        Validation.find(results, Validation.FITTED, point)))
                .toList();
        Line first = lines.get(0);
        String cores = first.fitted().settings().get("cores") + " cores";
        String within = "throughput is within " + THROUGHPUT_AIM_PERCENT + "%";
        page.verdict()
                .heading("The model of " + cores + " beside PostgreSQL")
                .bullets(List.of(
                        verdict("As shipped, " + within, lines.stream(), line -> line.isClose(line.shipped())),
                        verdict(
                                "Fitted, " + within,
                                lines.stream().filter(line -> !line.isFittedTo()),
                                line -> line.isClose(line.fitted())),
                        verdict(
                                "Fitted, the conflict share is within a factor of " + CONFLICT_AIM_FACTOR,
                                lines.stream().filter(line -> line.point().clients() > 1),
                                Line::conflictsAgree),
                        "Anything said of more than " + cores + " is extrapolation."));
        page.notes(List.of(
                        "One UPDATE of a random teller, with no index, alone or in a block of BEGIN and COMMIT.",
                        "Measured, in " + Figures.count(first.real().runs().size(), "run") + " of "
                                + first.real().settings().get("length") + ": "
                                + first.real().setUp().get(1).replaceFirst(".*?; ", ""),
                        "Modelled: runs as long, with the postgres costs as shipped, and with a statement and a round trip fitted to"
                                + " two one-client points."))
                .paragraph("Transactions a second. PostgreSQL's interval is of 95%; * marks the points fitted to.")
                .table(table(
                        lines, Accuracy::throughput, "PostgreSQL", "+/-", "as shipped", "error", "fitted", "error"))
                .paragraph("Updates that met a conflict, and pages at the end. The model is the fitted one.")
                .table(table(lines, Accuracy::conflictsAndPages, "conflicts", "model", "pages", "model"))
                .paragraph("Wait events, in percent of the backends' time: PostgreSQL / fitted model.")
                .table(table(lines, Accuracy::waits, "ClientRead", "transactionid", "tuple", "BufferContent", "other"))
                .command(
                        "To model with the fitted costs:",
                        "tuplock compare --cost " + first.fitted().settings().get("cost"));
    }

    private static String verdict(String aim, Stream<Line> judged, Predicate<Line> met) {
        List<Line> lines = judged.toList();
        return aim + " at " + lines.stream().filter(met).count() + " of " + Figures.count(lines.size(), "point") + ".";
    }

    private static TextTable table(List<Line> lines, Function<Line, Stream<String>> cells, String... headers) {
        TextTable table = new TextTable(Stream.concat(Stream.of("<workload", "clients"), Stream.of(headers))
                .toList());
        lines.forEach(line -> table.row(Stream.concat(
                        Stream.of(
                                line.point().load().title(),
                                String.valueOf(line.point().clients())),
                        cells.apply(line))
                .toList()));
        return table;
    }

    private static Stream<String> throughput(Line line) {
        return Stream.of(
                Figures.whole(line.real().tps()),
                ResultsText.tpsMargin(line.real()),
                Figures.whole(line.shipped().tps()),
                Figures.signed(line.errorPercent(line.shipped()), 0) + "%",
                Figures.whole(line.fitted().tps()),
                line.isFittedTo() ? "*" : Figures.signed(line.errorPercent(line.fitted()), 0) + "%");
    }

    private static Stream<String> conflictsAndPages(Line line) {
        return Stream.concat(
                line.both().map(result -> Figures.fixed(100 * result.conflictShare(), 2) + "%"),
                line.both()
                        .map(result -> Figures.whole(
                                Sample.of(result.runs(), Run::finalPages).mean())));
    }

    private static Stream<String> waits(Line line) {
        return Stream.concat(
                NAMED_EVENTS.stream().map(event -> waits(line, event::equals)),
                Stream.of(waits(line, event -> !NAMED_EVENTS.contains(event))));
    }

    private static String waits(Line line, Predicate<String> wanted) {
        return line.both()
                .map(result -> result.figuresUnder(Run.WAIT_SHARE).stream()
                        .filter(wanted)
                        .mapToDouble(event -> result.figure(Run.WAIT_SHARE + event))
                        .sum())
                .map(share -> Figures.whole(100 * share))
                .collect(Collectors.joining("/"));
    }
}
