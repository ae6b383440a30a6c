package io.tuplock.internal.serverstudy;

import io.tuplock.internal.text.Figures;
import java.util.List;

/** Three ways to make room for a field's length word in binary COPY. */
public final class CopyBinary implements Study {
    private static final int ROWS = 2000;
    private static final int COLUMNS = 100;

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

    @Override
    public String explanation() {
        return "In C each append is a call into another file, which the patch inlines by hand. The JIT compiler may"
                + " inline those calls in all three variants, which would leave less to save. That is a conjecture:"
                + " the study does not look at the compiled code.";
    }

    @Override
    public List<Case> cases() {
        List<Way> arms = List.of(arm("bytewise", 91_725), arm("one-step", 88_847), arm("inlined", 72_691));
        return List.of(new Case(
                COLUMNS + " float8 columns",
                1,
                client -> SampleTable.load(client, ROWS, COLUMNS, "float8", "random()"),
                arms));
    }

    private static Way arm(String name, int publishedMillis) {
        return new Way(name, Figures.whole(publishedMillis), 1.0 / publishedMillis, client -> {
            client.query("SET tuplock.copy_binary = " + name.replace('-', '_'));
            // The trailer is a message of its own.
            return new Scan(ROWS, ROWS + 1, rows -> client.query("COPY sample TO STDOUT (FORMAT binary)", rows));
        });
    }
}
