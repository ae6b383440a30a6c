package io.tuplock.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;

/** One command line, run in the test's JVM. */
record Invocation(int status, String out, String err) {
    static Invocation tuplock(String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Tuplock.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Invocation(status, out.toString(), err.toString());
    }

    /** Asserts that the command succeeded, and gives what it printed. */
    String output() {
        assertThat(status).as(err).isEqualTo(ExitStatus.DONE);
        return out;
    }

    /** Asserts that the command was refused as bad input, in one line that holds these words. */
    void isRefusedWith(String... words) {
        assertThat(status).as(out + err).isEqualTo(ExitStatus.BAD_INPUT);
        assertThat(out).isEmpty();
        assertThat(err).hasLineCount(1).contains(words).doesNotContain("Exception");
    }
}
