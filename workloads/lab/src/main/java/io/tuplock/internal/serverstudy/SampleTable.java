package io.tuplock.internal.serverstudy;

import io.tuplock.internal.wire.WireClient;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The table {@code sample}, whose columns all have one type. */
final class SampleTable {
    private SampleTable() {}

    /** {@code value} is evaluated for each field, and may read the row's number, {@code g}. */
    static void load(WireClient client, int rows, int columns, String type, String value) {
        String definitions =
                IntStream.range(0, columns).mapToObj(i -> "c" + i + " " + type).collect(Collectors.joining(", "));
        String values = String.join(", ", Collections.nCopies(columns, "(" + value + ")::" + type));
        client.query("DROP TABLE IF EXISTS sample; CREATE TABLE sample (" + definitions + ")");
        client.query("INSERT INTO sample SELECT " + values + " FROM generate_series(1, " + rows + ") g");
    }
}
