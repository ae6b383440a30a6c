package io.tuplock.internal.trace;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.backend.RowWitness;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.logical.LogicalListener;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tester.IsolationTester;
import io.tuplock.internal.tester.Transcript;
import io.tuplock.internal.tester.TuplockConnection;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.internal.trace.Event.Kind;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Notes what the steps of one run do. A backend runs until it sleeps or its query ends, and the headers are looked at
 * on both occasions, so each change is put down to the session that made it.
 */
final class EventRecorder implements Transcript, LogicalListener {
    private static final int MAX_EVENTS = 20_000;

    private final TuplockServer server;
    private final Engine engine;
    private final Labels labels;
    private final HeaderWatch headers;
    private final List<Event> events = new ArrayList<>();
    private final StringBuilder output = new StringBuilder();
    private final Map<Proc, Running> running = new HashMap<>();
    private Counters counters = Counters.ZERO;

    /** A step that has been sent and has not ended. */
    private static final class Running {
        final Spec.Step step;
        final Counters before;
        boolean begun;
        String call = "";
        String sleep = "";
        String failedCondition = "";

        Running(Spec.Step step, Counters before) {
            this.step = step;
            this.before = before;
        }
    }

    private EventRecorder(TuplockServer server) {
        this.server = server;
        this.engine = server.engine();
        this.labels =
                new Labels(engine.storage(), () -> server.sessions().stream().map(TuplockConnection::backend));
        this.headers = new HeaderWatch(engine.storage(), labels);
    }

    static Recording record(Spec spec, TuplockServer.Options options) {
        LogicalRuntime runtime = LogicalRuntime.inOrder();
        try (TuplockServer server = new TuplockServer(runtime, options)) {
            EventRecorder recorder = new EventRecorder(server);
            runtime.listen(recorder);
            IsolationTester.run(spec, server, IsolationTester.DEFAULT_PATIENCE, recorder);
            if (recorder.isFull()) {
                throw new BadInputException(
                        "the schedule has more than " + MAX_EVENTS + " events, the most that trace shows");
            }
            return new Recording(
                    server.engine().variant().name(), recorder.events, recorder.counters, recorder.output.toString());
        }
    }

    @Override
    public void print(String text) {
        output.append(text);
    }

    @Override
    public void sending(Spec.Step step) {
        TuplockConnection session = server.sessions().get(step.session());
        Proc proc = session.backend().proc();
        Running sent = new Running(step, session.backend().counters());
        running.put(proc, sent);
        session.backend().heap().tally().trace((counter, table, tid) -> counted(sent, counter, table, tid));
        session.backend().watch(rechecksOf(sent));
        session.onQueryEnd(outcome -> {
            noteHeaders(sent);
            add(sent, Kind.END, "=> " + outcome);
            counters = counters.plus(session.backend().counters().minus(sent.before));
            running.remove(proc);
            session.backend().heap().tally().trace(null);
            session.backend().watch(RowWitness.NONE);
            session.onQueryEnd(ofTeardown -> {});
        });
    }

    /** MERGE fails every recheck with no condition, and then chooses its action again. That drops no row. */
    private RowWitness rechecksOf(Running step) {
        return new RowWitness() {
            @Override
            public void failedCondition(Supplier<String> text) {
                step.failedCondition = text.get();
            }

            @Override
            public void dropped(Relation relation, long tid) {
                if (!step.failedCondition.isEmpty()) {
                    add(step, Kind.DROP, "drops " + labels.tid(relation, tid) + ": it fails " + step.failedCondition);
                }
            }
        };
    }

    private void counted(Running step, Counter counter, int table, long tid) {
        if (isFull()) {
            return;
        }
        noteHeaders(step);
        Optional<Relation> relation = engine.relation(table);
        relation.ifPresent(named -> headers.watch(named, Tid.block(tid)));
        String version = relation.map(named -> " " + labels.tid(named, tid)).orElse("");
        switch (counter) {
            case BUFFER_LOCK_EXCLUSIVE -> add(step, Kind.PAGE_LOCK, "lock page " + Tid.block(tid) + " exclusive");
            case BUFFER_LOCK_SHARED -> add(step, Kind.PAGE_LOCK, "lock page " + Tid.block(tid) + " shared");
            case TUPLE_LOCK, XACT_WAIT, MULTIXACT_WAIT, CHAIN_WAIT ->
                add(step, Kind.REQUEST, counter.label() + version);
            case TM_UPDATED -> add(step, Kind.REQUEST, "finds" + version + " updated");
            case ROWS_INSERTED -> call(step, "heap_insert" + version);
            case PRUNES -> call(step, "prune page " + Tid.block(tid));
            case HEAP_UPDATE,
                    HEAP_DELETE,
                    HEAP_LOCK_TUPLE,
                    CHAIN_FETCH,
                    SUCCESSOR_FETCH,
                    FETCH_ROW_VERSION,
                    EPQ_SLOT_CREATE,
                    EPQ_START,
                    EPQ_RECHECK -> call(step, counter.label() + version);
            default -> {} // The rest show as sleeps, header changes and results.
        }
    }

    private void call(Running step, String text) {
        step.call = text;
        step.failedCondition = "";
        add(step, Kind.CALL, text);
    }

    @Override
    public void willSleep(Proc proc, WaitEvent event) {
        Running step = running.get(proc);
        if (step == null || event == WaitEvent.CLIENT_READ) {
            return;
        }
        int pid = server.sessions().get(step.step.session()).backend().pid();
        String text = engine.lockManager().peekSharedLocks().stream()
                .filter(lock -> lock.pid() == pid && !lock.granted())
                .map(this::lockName)
                .findAny()
                .orElse(event.label());
        // A sleeper that has checked for a deadlock goes back to the same sleep.
        if (!text.equals(step.sleep)) {
            noteHeaders(step);
            if (event != WaitEvent.TUPLE && event != WaitEvent.TRANSACTION_ID) {
                step.call = "";
            }
            add(step, Kind.SLEEP, "sleeps on " + text);
            step.sleep = text;
        }
    }

    private String lockName(LockInfo lock) {
        Optional<Relation> relation = engine.relation(lock.space());
        return switch (lock.kind()) {
            case TRANSACTION -> "xid " + labels.xid((int) lock.key());
            case TUPLE ->
                "the tuple lock of "
                        + relation.map(named -> labels.tid(named, lock.key())).orElse("");
            case RELATION ->
                relation.map(named -> lock.mode().label() + " of " + named.name())
                        .orElseGet(lock::describe);
            default -> lock.describe();
        };
    }

    private void noteHeaders(Running step) {
        headers.changes().forEach(change -> add(step, Kind.HEADER, change));
    }

    private void add(Running step, Kind kind, String text) {
        int session = step.step.session();
        if (!step.begun) {
            events.add(new Event(
                    session,
                    Kind.STEP,
                    step.step.name() + ": " + step.step.sql().strip(),
                    ""));
        } else if (!step.sleep.isEmpty()) {
            events.add(new Event(
                    session,
                    Kind.RESUME,
                    step.step.name() + " wakes" + (step.call.isEmpty() ? "" : " in " + step.call),
                    ""));
        }
        step.begun = true;
        step.sleep = "";
        events.add(new Event(session, kind, text, kind == Kind.PAGE_LOCK ? step.call : ""));
    }

    private boolean isFull() {
        return events.size() > MAX_EVENTS;
    }
}
