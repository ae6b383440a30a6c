package io.tuplock.internal.validation;

import io.tuplock.internal.io.Durations;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.text.Document;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.text.TextTable;
import io.tuplock.internal.validation.Accuracy.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A validation in words and tables. The aims are judged only at points that nothing was fitted to. */
public final class AccuracyText {
    private static final int THROUGHPUT_AIM_PERCENT = 25;
    private static final int CONFLICT_AIM_FACTOR = 2;
    private static final List<WaitEvent> NAMED_EVENTS =
            List.of(WaitEvent.CLIENT_READ, WaitEvent.TRANSACTION_ID, WaitEvent.TUPLE, WaitEvent.BUFFER_CONTENT);

    private AccuracyText() {}

    public static void write(Accuracy accuracy, Document page) {
        List<Row> rows = accuracy.rows();
        page.heading("The model of " + Figures.count(accuracy.cores(), "core") + " beside PostgreSQL "
                        + accuracy.postgresVersion())
                .lines(setUp(accuracy))
                .bullets(verdicts(rows))
                .paragraph("Transactions a second. PostgreSQL's interval is of 95%; * marks the points fitted to.")
                .table(table(
                        rows,
                        AccuracyText::throughput,
                        "PostgreSQL",
                        "+-",
                        "as shipped",
                        "error",
                        "fitted",
                        "error",
                        "threads"))
                .paragraph("Updates that met a conflict, and pages at the end. The model is the fitted one.")
                .table(table(
                        rows,
                        AccuracyText::conflictsAndPages,
                        "conflicts",
                        "model",
                        "threads",
                        "pages",
                        "model",
                        "threads"))
                .paragraph("Wait events, in percent of the backends' time: PostgreSQL / fitted model / threads.")
                .table(table(
                        rows, AccuracyText::waits, "ClientRead", "transactionid", "tuple", "BufferContent", "other"))
                .command("To model with the fitted costs:", "tuplock compare " + asOptions(accuracy.fittedCosts()));
    }

    private static List<String> setUp(Accuracy accuracy) {
        return List.of(
                "One UPDATE of a random teller, with no index, alone or in a block of BEGIN and COMMIT.",
                "Measured: PostgreSQL under pgbench, "
                        + accuracy.rows().get(0).postgres().size() + " runs of "
                        + accuracy.seconds() + " s; threads, which have no round trips, in runs of "
                        + Durations.format(Validation.THREADS_LENGTH) + ".",
                "Modelled: " + Validation.MODELLED_RUNS
                        + " runs as long as PostgreSQL's, with the postgres costs as shipped,"
                        + " and with a statement and a round trip fitted to two one-client points.",
                "Anything said of more than " + Figures.count(accuracy.cores(), "core") + " is extrapolation.");
    }

    private static List<String> verdicts(List<Row> rows) {
        List<Row> unseen = rows.stream().filter(row -> !row.isFittedTo()).toList();
        List<Row> contended = rows.stream().filter(row -> row.clients() > 1).toList();
        String within = "throughput is within " + THROUGHPUT_AIM_PERCENT + "%";
        return List.of(
                verdict("As shipped, " + within, rows, row -> isClose(row, row.shipped())),
                verdict("Fitted, " + within, unseen, row -> isClose(row, row.fitted())),
                verdict(
                        "Fitted, the conflict share is within a factor of " + CONFLICT_AIM_FACTOR,
                        contended,
                        AccuracyText::conflictsAgree));
    }

    private static String verdict(String aim, List<Row> rows, Predicate<Row> met) {
        return aim + " at " + rows.stream().filter(met).count() + " of " + Figures.count(rows.size(), "point") + ".";
    }

    private static boolean isClose(Row row, Observation model) {
        return Math.abs(errorPercent(row, model)) <= THROUGHPUT_AIM_PERCENT;
    }

    private static boolean conflictsAgree(Row row) {
        double real = row.real().conflictShare();
        double modelled = row.fitted().conflictShare();
        return Math.max(real, modelled) <= CONFLICT_AIM_FACTOR * Math.min(real, modelled);
    }

    private static double errorPercent(Row row, Observation model) {
        return 100 * (model.tps() / row.real().tps() - 1);
    }

    private static TextTable table(List<Row> rows, Function<Row, List<String>> cells, String... headers) {
        TextTable table = new TextTable(Stream.concat(Stream.of("<workload", "clients"), Stream.of(headers))
                .toList());
        for (Row row : rows) {
            Stream<String> point = Stream.of(row.scenario().title(), String.valueOf(row.clients()));
            table.row(Stream.concat(point, cells.apply(row).stream()).toList());
        }
        return table;
    }

    private static List<String> throughput(Row row) {
        return List.of(
                Figures.whole(row.real().tps()),
                Figures.whole(100 * row.margin() / row.real().tps()) + "%",
                Figures.whole(row.shipped().tps()),
                Figures.signed(errorPercent(row, row.shipped()), 0) + "%",
                Figures.whole(row.fitted().tps()),
                row.isFittedTo() ? "*" : Figures.signed(errorPercent(row, row.fitted()), 0) + "%",
                Figures.whole(row.threads().tps()));
    }

    private static List<String> conflictsAndPages(Row row) {
        return Stream.concat(
                        threeWays(row).map(seen -> Figures.fixed(100 * seen.conflictShare(), 2) + "%"),
                        threeWays(row).map(seen -> Figures.whole(seen.pages())))
                .toList();
    }

    private static List<String> waits(Row row) {
        List<String> named = NAMED_EVENTS.stream().map(WaitEvent::label).toList();
        List<String> cells = new ArrayList<>();
        named.forEach(event -> cells.add(waits(row, event::equals)));
        cells.add(waits(row, event -> !named.contains(event)));
        return cells;
    }

    private static String waits(Row row, Predicate<String> wanted) {
        return threeWays(row)
                .map(seen -> seen.waits().entrySet().stream()
                        .filter(wait -> wanted.test(wait.getKey()))
                        .mapToDouble(Map.Entry::getValue)
                        .sum())
                .map(share -> Figures.whole(100 * share))
                .collect(Collectors.joining("/"));
    }

    private static Stream<Observation> threeWays(Row row) {
        return Stream.of(row.real(), row.fitted(), row.threads());
    }

    private static String asOptions(Map<String, Double> costs) {
        return costs.entrySet().stream()
                .map(cost -> "--cost " + cost.getKey() + "=" + Math.round(cost.getValue()))
                .collect(Collectors.joining(" "));
    }
}
