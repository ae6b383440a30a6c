package io.tuplock.internal.cli;

import io.tuplock.internal.verify.SearchProgress;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.function.Consumer;

/** A search's progress on standard error: one line that changes on a terminal, and otherwise a line now and then. */
final class SearchProgressLine implements Consumer<SearchProgress> {
    private static final boolean TERMINAL = Boolean.getBoolean("tuplock.terminal");
    private static final String ERASE_LINE = "\r\033[K";
    private static final int SECONDS_BETWEEN_LINES = 5;
    private static final int LONGEST_NAME = 30;

    private final PrintWriter err;
    private int calls;

    SearchProgressLine(PrintWriter err) {
        this.err = err;
    }

    @Override
    public void accept(SearchProgress progress) {
        String name = progress.scenario();
        String line = String.format(
                Locale.ROOT,
                "%s: %,d schedules%s%s",
                TERMINAL ? name.substring(Math.max(0, name.length() - LONGEST_NAME)) : name,
                progress.schedules(),
                progress.shareDone() > 0 ? ", perhaps " + (int) (100 - 99 * progress.shareDone()) + "% left" : "",
                progress.othersLeft() > 0 ? ", then " + progress.othersLeft() + " more" : "");
        if (TERMINAL) {
            err.print(ERASE_LINE + line);
        } else if (++calls % SECONDS_BETWEEN_LINES == 0) {
            err.println(line);
        }
        err.flush();
    }

    /** Makes room for a line of output. */
    void erase() {
        if (TERMINAL) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
