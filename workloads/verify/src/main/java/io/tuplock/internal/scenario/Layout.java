package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec;

/** The table that a built-in scenario starts from, named in its setup block. It always has rows 1 and 2. */
enum Layout {
    /** No index, as in the published benchmark. */
    SCANNED(false, 0),
    /** Rows are found through a primary key. */
    KEYED(true, 0),
    /** Keyed, with room for three versions on a page: one update invites pruning, and the next must leave the page. */
    CROWDED(true, 2500);

    static final int ROWS = 2;

    final boolean hasKey;
    final String pad;

    Layout(boolean hasKey, int padBytes) {
        this.hasKey = hasKey;
        this.pad = "x".repeat(padBytes);
    }

    static Layout of(Spec spec) {
        String name = String.join(" ", spec.setup());
        return Spelling.find(values(), name)
                .orElseThrow(() -> new BadInputException("'" + name + "' is not the table of a built-in scenario"));
    }
}
