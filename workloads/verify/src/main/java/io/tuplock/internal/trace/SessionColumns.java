package io.tuplock.internal.trace;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.Counter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A run as it happens, with a column for each session, and one for the headers and the wait queues. It takes no latch, so
 * it is for runtimes in which one backend runs at a time.
 */
public final class SessionColumns {
    private static final int WIDTH = 120;
    private static final int STATE_WIDTH = 44;
    private static final int NARROWEST = 22;
    private static final int FIRST_LINES = 100;
    private static final int LAST_LINES = 200;
    private static final int STATE = -1;
    private static final int ACROSS = -2;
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

    private record Line(int column, String text) {}

    private final Engine engine;
    private final List<Backend> sessions = new ArrayList<>();
    private final Labels labels;
    private final HeaderWatch headers;
    private final long mostEventsInARow;
    private long eventsInARow;
    private List<String> waits = List.of();

    // A long run is told by its beginning and its end.
    private final List<Line> first = new ArrayList<>();
    private final Deque<Line> last = new ArrayDeque<>();
    private long lines;

    /** Looking at the pages costs far more than the work, so only so many events in a row are followed. */
    public SessionColumns(Engine engine, long mostEventsInARow) {
        this.engine = engine;
        this.mostEventsInARow = mostEventsInARow;
        labels = new Labels(engine.storage(), sessions::stream);
        headers = new HeaderWatch(engine.storage(), labels);
        engine.storage().relations().forEach(relation -> headers.watch(relation, 0));
    }

    /** Gives a session the next column, and returns its number. Its heap calls are shown there from now on. */
    public int add(Backend session) {
        int column = sessions.size();
        sessions.add(session);
        session.heap().tally().trace((counter, table, tid) -> counted(column, counter, table, tid));
        return column;
    }

    public void say(int column, String what) {
        eventsInARow = 0;
        noteState();
        line(column, what);
    }

    /** For what no session does. */
    public void sayAcross(String what) {
        say(ACROSS, what);
    }

    public void noteState() {
        headers.changes().forEach(change -> line(STATE, change));
        List<String> now = engine.describeWaits().lines().toList();
        now.stream().filter(wait -> !waits.contains(wait)).forEach(wait -> line(STATE, wait));
        if (now.isEmpty() && !waits.isEmpty()) {
            line(STATE, "nobody waits");
        }
        waits = now;
    }

    /** It reads no page, so the engine may have been closed. */
    public String text() {
        int width = Math.max(NARROWEST, (WIDTH - STATE_WIDTH) / Math.max(1, sessions.size()) - 1);
        List<Integer> widths = new ArrayList<>(Collections.nCopies(sessions.size(), width));
        widths.add(STATE_WIDTH);
        List<String> titles = new ArrayList<>(
                sessions.stream().map(session -> session.proc().name()).toList());
        titles.add("headers and wait queues");

        Columns columns = new Columns(widths);
        StringBuilder text = new StringBuilder(columns.row(titles));
        text.append(columns.row(widths.stream().map("-"::repeat).toList()));
        first.forEach(line -> text.append(draw(columns, line)));
        long leftOut = lines - first.size() - last.size();
        text.append(leftOut > 0 ? "(" + leftOut + " lines are left out)\n" : "");
        last.forEach(line -> text.append(draw(columns, line)));
        return text.toString();
    }

    private String draw(Columns columns, Line line) {
        if (line.column == ACROSS) {
            return new Columns(List.of(WIDTH)).row(List.of(line.text));
        }
        List<String> cells = new ArrayList<>(Collections.nCopies(sessions.size() + 1, ""));
        cells.set(line.column == STATE ? sessions.size() : line.column, line.text);
        return columns.row(cells);
    }

    private void counted(int column, Counter counter, int table, long tid) {
        if (++eventsInARow > mostEventsInARow) {
            if (eventsInARow - 1 == mostEventsInARow) {
                line(column, "  (its further calls are left out)");
            }
            return;
        }
        engine.relation(table).ifPresent(relation -> {
            noteState();
            headers.watch(relation, Tid.block(tid));
            if (CALLS.contains(counter)) {
                String place = Tid.line(tid) == 0 ? "page " + Tid.block(tid) : labels.tid(relation, tid);
                line(column, "  " + counter.label() + " " + place);
            }
        });
    }

    private void line(int column, String text) {
        if (++lines <= FIRST_LINES) {
            first.add(new Line(column, text));
        } else if (last.add(new Line(column, text)) && last.size() > LAST_LINES) {
            last.remove();
        }
    }
}
