package io.tuplock.internal.verify;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.explore.Transition;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.trace.SessionColumns;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells one run of a scenario in {@link SessionColumns}, with each switch between its sessions. */
public final class Narrator implements Execution.Observer {
    private final List<Spec.Session> sessions;
    private final boolean outlastsFault;
    private List<Backend> backends = List.of();
    private @Nullable SessionColumns columns;
    private int running = -1;

    public Narrator(Scenario scenario) {
        outlastsFault = !scenario.premises().bugs().isEmpty();
        sessions = scenario.inSql().sessions();
    }

    /** Empty if the run ended before its sessions had connected. */
    public String text() {
        return columns == null ? "" : columns.text();
    }

    @Override
    public boolean outlastsFault() {
        return outlastsFault;
    }

    @Override
    public void ready(Execution execution, List<Backend> connected) {
        backends = connected;
        columns = new SessionColumns(execution.engine(), Long.MAX_VALUE);
        connected.forEach(columns::add);
        execution.runtime().listen(this::begins);
        execution.judge().onDecision((session, what) -> say(session, "  " + what));
    }

    @Override
    public void sending(int session, int step) {
        Spec.Session script = sessions.get(session);
        if (step < 0) {
            say(session, "setup: " + script.setup().orElse(""));
        } else {
            say(
                    session,
                    step < script.steps().size()
                            ? script.steps().get(step).sql().strip()
                            : "ROLLBACK;");
        }
    }

    @Override
    public void answered(int session, String result) {
        say(session, "  => " + result);
    }

    @Override
    public void stopped() {
        Objects.requireNonNull(columns).noteState();
    }

    private void begins(Transition next) {
        ExploreProc last =
                running < 0 ? null : (ExploreProc) backends.get(running).proc();
        if (last != null && !last.isDone() && !last.stop().isStatement() && next.proc() != running) {
            say(running, "  ... " + describePause(last));
        }
        if (next.stop().isWakeUp()) {
            say(
                    next.proc(),
                    ((ExploreProc) backends.get(next.proc()).proc()).isAsleep()
                            ? "  ... its timer fires"
                            : "  ... wakes");
        }
        running = next.proc();
    }

    private static String describePause(ExploreProc proc) {
        if (proc.canRun() && !proc.isAsleep()) {
            return "PREEMPTED before " + proc.stop();
        }
        return proc.stop().isWakeUp() ? "sleeps" : "blocks, " + proc.stop();
    }

    private void say(int session, String what) {
        Objects.requireNonNull(columns).say(session, what);
    }
}
