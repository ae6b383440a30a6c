package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.wire.FieldWriter;
import java.util.List;
import java.util.Locale;

/** Three ways to make room for a field's length word in binary COPY. */
public final class CopyBinary implements Study {
    public static final List<FieldWriter> WRITERS =
            List.of(FieldWriter.BYTEWISE, FieldWriter.ONE_STEP, FieldWriter.INLINED);

    private static final List<Integer> PUBLISHED_MILLIS = List.of(91_725, 88_847, 72_691);
    private static final int ROWS = 2000;
    private static final int COLUMNS = RowEncoder.COLUMNS;

    @Override
    public String source() {
        return "Tom Lane's, Jeff Janes's and David Fetter's work on pq_begintypsend, in binary COPY.";
    }

    @Override
    public String unit() {
        return "rows";
    }

    @Override
    public String workload() {
        return "One client copies out " + Figures.count(ROWS, "row") + " of " + COLUMNS
                + " random float8 columns in binary, and discards them.";
    }

    @Override
    public String publishedHeading() {
        return "published ms";
    }

    /** Splits a row's time into the encoder's, which the second case has measured, and the rest. */
    @Override
    public String explanation(List<Group> groups) {
        if (groups.size() < 2
                || groups.stream().anyMatch(group -> group.results().size() < WRITERS.size())) {
            return "The runs ended before the encoder had been timed alone.";
        }
        double whole = nanosPerRow(groups.get(0), 0);
        double encoder = nanosPerRow(groups.get(1), 0);
        StringBuilder text = new StringBuilder("Under bytewise a row takes " + Figures.whole(whole) + " ns, and its"
                + " encoding alone " + Figures.whole(encoder) + " ns, or " + Figures.share(encoder / whole)
                + " of that. The rest is the scan, taking the row apart, and the socket.");
        for (int arm = 1; arm < WRITERS.size(); arm++) {
            double saved = encoder - nanosPerRow(groups.get(1), arm);
            double published = 1 - (double) PUBLISHED_MILLIS.get(arm) / PUBLISHED_MILLIS.get(0);
            text.append(" Alone, " + nameOf(WRITERS.get(arm)) + " saves " + Figures.whole(saved)
                    + " ns a row, which is "
                    + Figures.fixed(100 * saved / whole, 1) + "% of the whole; the published saving was "
                    + Figures.share(published) + ", which here would be " + Figures.whole(published * whole) + " ns.");
        }
        return text + " These intervals are those of one JVM. jmh/run copy-binary times the encoder in many, with"
                + " the JIT compiler's inlining allowed and forbidden.";
    }

    private static double nanosPerRow(Group group, int arm) {
        return 1e9 / group.results().get(arm).tps();
    }

    @Override
    public List<Case> cases() {
        return List.of(
                new Case(
                        COLUMNS + " float8 columns",
                        1,
                        client -> SampleTable.load(client, ROWS, COLUMNS, "float8", "random()"),
                        WRITERS.stream().map(CopyBinary::copying).toList()),
                new Case(
                        "the encoder alone",
                        1,
                        client -> {},
                        WRITERS.stream()
                                .map(writer ->
                                        new Way(nameOf(writer), "", Double.NaN, client -> new RowEncoder(writer)))
                                .toList()));
    }

    public static String nameOf(FieldWriter writer) {
        return writer.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static Way copying(FieldWriter writer) {
        int publishedMillis = PUBLISHED_MILLIS.get(WRITERS.indexOf(writer));
        return new Way(nameOf(writer), Figures.whole(publishedMillis), 1.0 / publishedMillis, client -> {
            client.query("SET tuplock.copy_binary = " + nameOf(writer).replace('-', '_'));
            // The trailer is a message of its own.
            return new Scan(ROWS, ROWS + 1, rows -> client.query("COPY sample TO STDOUT (FORMAT binary)", rows));
        });
    }
}
