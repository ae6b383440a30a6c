package io.tuplock.internal.cli;

import io.tuplock.internal.compare.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/** Progress on standard error: a bar on a terminal, and otherwise a plain line now and then. */
final class ProgressBar implements Progress, AutoCloseable {
    /** Set by the launcher, since Java cannot tell whether standard error is a terminal. */
    private static final boolean TERMINAL = Boolean.getBoolean("tuplock.terminal");

    private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);
    private static final String ERASE_LINE = "\r\033[K";
    private static final int WIDTH = 12;
    private static final int LONGEST_NAME = 38;

    private final PrintWriter err;
    private final String unit;
    private String what = "";
    private int runs;
    private int ended;
    private long beganNanos;
    private long shownNanos;

    ProgressBar(PrintWriter err) {
        this(err, "runs");
    }

    ProgressBar(PrintWriter err, String unit) {
        this.unit = unit;
        this.err = err;
    }

    @Override
    public void begin(String what, int runs) {
        if (this.runs == 0) {
            err.println("Using " + Tuplock.whichJava());
        }
        this.what = what;
        this.runs = runs;
        ended = 0;
        beganNanos = System.nanoTime();
        if (runs > 1) {
            show();
        }
    }

    @Override
    public void expect(int total) {
        runs = total;
    }

    @Override
    public void runEnded() {
        ended++;
        if (runs > 1 && (TERMINAL || System.nanoTime() - shownNanos >= BETWEEN_LINES.toNanos())) {
            show();
        }
    }

    @Override
    public void close() {
        if (TERMINAL) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }

    private void show() {
        shownNanos = System.nanoTime();
        String count = ended + "/" + runs + " " + unit;
        if (ended > 0) {
            long left = Math.round((shownNanos - beganNanos) / 1e9 / ended * (runs - ended));
            count += String.format(Locale.ROOT, ", %d:%02d left", left / 60, left % 60);
        }
        if (TERMINAL) {
            int filled = WIDTH * ended / runs;
            // A line that wraps cannot be erased.
            String name = what.substring(Math.max(0, what.length() - LONGEST_NAME));
            err.print(ERASE_LINE + name + " [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + count);
        } else {
            err.println(what + ": " + count);
        }
        err.flush();
    }
}
