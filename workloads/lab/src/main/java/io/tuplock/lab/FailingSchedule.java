package io.tuplock.lab;

import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.verify.Counterexample;
import io.tuplock.internal.verify.ReportText;
import io.tuplock.internal.verify.ScheduleFile;
import java.util.Optional;

/** The smallest run that a {@link Search} found to have a fault, or to answer a question. */
public final class FailingSchedule {
    private final Counterexample found;

    FailingSchedule(Counterexample found) {
        this.found = found;
    }

    public String scenario() {
        return found.finding().scenario().name();
    }

    /** Whether it answers {@link Search#find} or {@link Search#check}, and so is no fault of the variant's. */
    public boolean isAnswer() {
        return found.finding().fault().kind().isAnswer();
    }

    /** The kind of fault, such as {@code lost update}. For an answer it is {@code error} or {@code broken check}. */
    public String kind() {
        return found.finding().fault().kind().label();
    }

    /** What went wrong, in a sentence. */
    public String evidence() {
        return found.finding().fault().evidence();
    }

    public int sessions() {
        return found.finding().scenario().sessions();
    }

    /** How often the run switches from one session to another. */
    public int switches() {
        return found.finding().schedule().switches();
    }

    /** The run, with a column for each session, and one for the tuple headers and the wait queues. */
    public String columns() {
        return found.story();
    }

    /** A spec in which PostgreSQL's isolationtester makes such a run, unless that takes a switch inside a statement. */
    public Optional<String> spec() {
        return found.spec().map(SpecWriter::write);
    }

    /** The text of a file for {@code tuplock replay}, which will run it under the variant that is named here. */
    public String scheduleFile(String variant) {
        return new ScheduleFile(variant, found.finding()).format();
    }

    @Override
    public String toString() {
        return ReportText.story(found) + "\n" + found.finding().fault().headline();
    }
}
