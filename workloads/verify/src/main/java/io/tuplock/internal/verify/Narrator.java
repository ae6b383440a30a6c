package io.tuplock.internal.verify;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.explore.Transition;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.trace.Columns;
import io.tuplock.internal.trace.HeaderWatch;
import io.tuplock.internal.trace.Labels;
import io.tuplock.model.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells one run with a column for each session, and one for what happens to the headers and the wait queues. */
final class Narrator implements Execution.Observer {
    private static final int WIDTH = 120;
    private static final int STATE_WIDTH = 44;
    private static final int NARROWEST = 22;
    private static final int FIRST_ROWS = 100;
    private static final int LAST_ROWS = 200;
    private static final Set<Counter> CALLS = EnumSet.of(
            Counter.HEAP_UPDATE,
            Counter.HEAP_DELETE,
            Counter.HEAP_LOCK_TUPLE,
            Counter.CHAIN_FETCH,
            Counter.SUCCESSOR_FETCH,
            Counter.FETCH_ROW_VERSION,
            Counter.EPQ_RECHECK,
            Counter.TUPLE_LOCK,
            Counter.XACT_WAIT,
            Counter.TM_UPDATED,
            Counter.PRUNES);

    private final List<Spec.Session> sessions;
    private final Columns columns;
    private final StringBuilder text = new StringBuilder();
    private List<Backend> backends = List.of();
    private List<String> waits = List.of();
    private @Nullable Engine engine;
    private @Nullable Labels labels;
    private @Nullable HeaderWatch headers;
    private int running = -1;
    private final boolean outlastsFault;

    /** A long run is told by its beginning and its end. */
    private final Deque<String> lastRows = new ArrayDeque<>();

    private int rows;

    Narrator(Scenario scenario) {
        outlastsFault = !scenario.premises().bugs().isEmpty();
        sessions = scenario.inSql().sessions();
        int width = Math.max(NARROWEST, (WIDTH - STATE_WIDTH) / sessions.size() - 1);
        List<Integer> widths = new ArrayList<>(Collections.nCopies(sessions.size(), width));
        widths.add(STATE_WIDTH);
        columns = new Columns(widths);
        List<String> titles =
                new ArrayList<>(sessions.stream().map(Spec.Session::name).toList());
        titles.add("headers and wait queues");
        text.append(columns.row(titles));
        text.append(columns.row(widths.stream().map("-"::repeat).toList()));
    }

    String text() {
        int left = rows - FIRST_ROWS - LAST_ROWS;
        return text + (left > 0 ? "(" + left + " lines are left out)\n" : "") + String.join("", lastRows);
    }

    @Override
    public boolean outlastsFault() {
        return outlastsFault;
    }

    @Override
    public void ready(Execution execution, List<Backend> connected) {
        backends = connected;
        engine = execution.engine();
        labels = new Labels(engine.storage(), connected::stream);
        HeaderWatch watch = new HeaderWatch(engine.storage(), labels);
        headers = watch;
        engine.storage().relations().forEach(relation -> watch.watch(relation, 0));
        for (int i = 0; i < connected.size(); i++) {
            int session = i;
            connected.get(i).heap().tally().trace((counter, table, tid) -> counted(session, counter, table, tid));
        }
        execution.runtime().listen(this::begins);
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
        noteState();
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

    private void counted(int session, Counter counter, int table, long tid) {
        engine().relation(table).ifPresent(relation -> {
            noteState();
            Objects.requireNonNull(headers).watch(relation, Tid.block(tid));
            if (CALLS.contains(counter)) {
                say(
                        session,
                        "  " + counter.label() + " "
                                + (Tid.line(tid) == 0
                                        ? "page " + Tid.block(tid)
                                        : Objects.requireNonNull(labels).tid(relation, tid)));
            }
        });
    }

    private void say(int session, String what) {
        noteState();
        row(session, what);
    }

    private void noteState() {
        Objects.requireNonNull(headers).changes().forEach(change -> row(sessions.size(), change));
        List<String> now = engine().describeWaits().lines().toList();
        now.stream().filter(wait -> !waits.contains(wait)).forEach(wait -> row(sessions.size(), wait));
        if (now.isEmpty() && !waits.isEmpty()) {
            row(sessions.size(), "nobody waits");
        }
        waits = now;
    }

    private void row(int column, String cell) {
        List<String> cells = new ArrayList<>(Collections.nCopies(sessions.size() + 1, ""));
        cells.set(column, cell);
        if (++rows <= FIRST_ROWS) {
            text.append(columns.row(cells));
        } else if (lastRows.add(columns.row(cells)) && lastRows.size() > LAST_ROWS) {
            lastRows.remove();
        }
    }

    private Engine engine() {
        return Objects.requireNonNull(engine);
    }
}
