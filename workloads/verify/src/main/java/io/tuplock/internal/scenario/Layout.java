package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The table that a built-in scenario starts from, named in its setup block. Its keys count from 1. */
record Layout(Kind kind, int rows) {
    private static final int USUAL_ROWS = 2;

    static final Layout SCANNED = new Layout(Kind.SCANNED, USUAL_ROWS);
    static final Layout KEYED = new Layout(Kind.KEYED, USUAL_ROWS);
    static final Layout CROWDED = new Layout(Kind.CROWDED, USUAL_ROWS);

    private static final Pattern SYNTAX = Pattern.compile("\\s*([A-Za-z]+)(?:\\s+([1-9]\\d{0,3}))?\\s*");
    private static final String PAD = "x".repeat(2500);

    enum Kind {
        /** No index, as in the published benchmark. */
        SCANNED,
        /** Rows are found through a primary key. */
        KEYED,
        /** Keyed, with room for three versions on a page: one update invites pruning, and the next must leave it. */
        CROWDED,
        /** Keyed, in SQL only. Row 1 has a partition to itself, so TIDs recur, and a change of key moves a row. */
        PARTITIONED
    }

    static Layout of(Spec spec) {
        String name = String.join(" ", spec.setup());
        Matcher parts = SYNTAX.matcher(name);
        Kind kind = Spelling.find(Kind.values(), parts.matches() ? parts.group(1) : "")
                .orElseThrow(() -> new BadInputException("'" + name + "' is not the table of a built-in scenario"));
        return new Layout(kind, parts.group(2) == null ? USUAL_ROWS : Integer.parseInt(parts.group(2)));
    }

    boolean hasKey() {
        return kind != Kind.SCANNED;
    }

    String pad() {
        return kind == Kind.CROWDED ? PAD : "";
    }

    /** What a change of key adds, which takes it past every row. */
    int keyShift() {
        return rows < 10 ? 10 : 10_000;
    }

    @Override
    public String toString() {
        return Spelling.of(kind) + (rows == USUAL_ROWS ? "" : " " + rows);
    }
}
