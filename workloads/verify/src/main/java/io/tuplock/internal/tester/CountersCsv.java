package io.tuplock.internal.tester;

import io.tuplock.internal.csv.Csv;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The counters of the update path, one row for each spec, session and variant. */
final class CountersCsv {
    /** Those that were also counted inside a real server, in the order of that record. */
    private static final Set<Counter> COLUMNS = EnumSet.range(Counter.HEAP_UPDATE, Counter.TM_UPDATED);

    private final StringBuilder text = new StringBuilder();

    CountersCsv() {
        List<String> header = new ArrayList<>(List.of("scenario", "session", "variant"));
        COLUMNS.forEach(counter -> header.add(counter.label()));
        text.append(Csv.line(header));
    }

    void add(String scenario, String session, String variant, Counters counters) {
        List<Object> row = new ArrayList<>(List.of(scenario, session, variant));
        COLUMNS.forEach(counter -> row.add(counters.get(counter)));
        text.append(Csv.line(row));
    }

    String text() {
        return text.toString();
    }
}
