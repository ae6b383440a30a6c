package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.text.Figures;
import java.util.ArrayList;
import java.util.List;

/** Converting each value into a temporary and copying it, against converting it in the send buffer. */
public final class Printtup implements Study {
    private static final int ROWS = 5000;
    private static final int COLUMNS = 10;

    /** A type, its value in row {@code g}, and the published latency without the patch over that with it. */
    private record Column(String type, String value, double binaryRatio, double textRatio) {}

    private static final String CLOCK = "g % 24 || ':' || g % 60 || ':' || g % 59 || '.' || g";
    private static final String MOMENT = "(date '2000-01-01' + g)::text || ' ' || " + CLOCK;
    private static final List<Column> TYPES = List.of(
            new Column("int2", "g", 1.287, 1.225),
            new Column("int4", "g * 7919", 1.275, 1.217),
            new Column("int8", "g * 7919000000007", 1.011, 1.271),
            new Column("float4", "g / 7.0", 1.272, 1.090),
            new Column("float8", "g / 7.0", 1.271, 1.079),
            new Column("numeric", "g * 79.19", 1.160, 1.010),
            new Column("text", "'the text of row ' || g", 1.241, 1.148),
            new Column("date", "date '2000-01-01' + g", 1.029, 1.169),
            new Column("time", CLOCK, 1.273, 1.211),
            new Column("timestamp", MOMENT, 1.243, 1.150),
            new Column("timestamptz", MOMENT, 1.228, 1.107));

    @Override
    public String source() {
        return "Andy Fan's and Andres Freund's work on printtup: output functions that write into the send buffer.";
    }

    @Override
    public String unit() {
        return "rows";
    }

    @Override
    public String workload() {
        return "One client selects " + Figures.count(ROWS, "row") + " of " + COLUMNS
                + " columns of one type, and discards them.";
    }

    @Override
    public String publishedHeading() {
        return "";
    }

    @Override
    public String explanation(List<Group> groups) {
        return "Both variants call the same output functions and write the length word in one step, so they differ"
                + " only in the temporary and its copy. Neither has a function manager or a strlen to save.";
    }

    @Override
    public List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (boolean binary : new boolean[] {true, false}) {
            for (Column column : TYPES) {
                double ratio = binary ? column.binaryRatio : column.textRatio;
                cases.add(new Case(
                        column.type + (binary ? " binary" : " text"),
                        1,
                        client -> SampleTable.load(client, ROWS, COLUMNS, column.type, column.value),
                        List.of(arm("temporary", 1, binary), arm("in-place", ratio, binary))));
            }
        }
        return cases;
    }

    private static Way arm(String name, double publishedRatio, boolean binary) {
        return new Way(name, "", publishedRatio, client -> {
            client.query("SET tuplock.printtup = " + name.replace('-', '_'));
            client.prepare("scan", "SELECT * FROM sample");
            return new Scan(ROWS, ROWS, rows -> client.execute("scan", binary, rows));
        });
    }
}
