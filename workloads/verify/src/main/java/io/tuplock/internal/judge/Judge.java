package io.tuplock.internal.judge;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.explore.Access;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.explore.Transition;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Judges one run as it happens, up to its first fault. Sessions are numbered in the order in which they join. */
public final class Judge {
    private static final String UNDECLARED = "; the variant does not declare abortsTransactions";

    final Reference reference;
    final Headers headers;
    final Set<Object> cases = new HashSet<>();
    BiConsumer<Integer, String> decisions = (session, what) -> {};
    boolean usedKeyShare;

    /** Whether waiters must be served as master serves them. The deadlock check may reorder queues to break a cycle. */
    boolean keepsQueueOrder;

    private final Engine engine;
    private final ExploreRuntime runtime;
    private final Consumer<Fault> faults;
    private final List<String> names = new ArrayList<>();
    private final List<SessionWitness> sessions = new ArrayList<>();
    private boolean judging = true;
    private boolean abortedOnPurpose;
    private int running;

    public Judge(Engine engine, ExploreRuntime runtime, Consumer<Fault> faults) {
        this.engine = engine;
        this.runtime = runtime;
        this.faults = faults;
        keepsQueueOrder = !engine.variant().changesQueueOrder();
        reference = new Reference(names);
        headers = new Headers(engine.storage());
        runtime.listen(this::begins);
        runtime.onSleep(() -> {
            sessions.get(running).sleeps();
            judgeWaits();
        });
    }

    public void join(Backend backend) {
        SessionWitness witness = new SessionWitness(this, backend, sessions.size());
        sessions.add(witness);
        names.add(witness.name());
        backend.watch(witness);
        backend.heap().watchScans(new Reads(this, witness.name(), witness.session));
        headers.sessionsBegin();
    }

    /** Judges the scans of a backend that is none of the sessions, and writes nothing. */
    public void joinAsReader(Backend backend) {
        backend.heap().watchScans(new Reads(this, backend.proc().name(), -1));
    }

    /** Tells, in words, what a session makes of a row in cases that its heap calls do not show. */
    public void onDecision(BiConsumer<Integer, String> listener) {
        decisions = listener;
    }

    public void statementBegins(int session) {
        sessions.get(session).beginStatement();
    }

    public void statementEnded(int session) {
        sessions.get(session).idle = true;
        reference.forgetEnded(session);
        judgeWaits();
        // While anyone runs, a grant may be on its way.
        if (judging
                && sessions.stream().anyMatch(Judge::isWaiting)
                && sessions.stream().allMatch(each -> each.idle || ((ExploreProc) each.backend.proc()).isAsleep())) {
            waits().stranded().ifPresent(wait -> fail(Fault.Kind.NEEDLESS_WAIT, wait));
        }
    }

    /** A level of a transaction has ended, in this very transition. */
    public void ended(int session, int level, boolean committed) {
        sessions.get(session).ended(level);
        // Without the declaration the search does not try each moment at which a wound may be noticed.
        if (judging
                && !engine.variant().abortsTransactions()
                && sessions.get(session).backend.locker().standing().isWounded()) {
            fail(Fault.Kind.WRONG_ERROR, "a policy asked to abort " + names.get(session) + UNDECLARED);
        }
        if (judging) {
            reference.end(
                    session, level, committed, claim -> runtime.observe(id(claim.row, claim.mode), Access.COMMUTE));
        }
    }

    /** The kinds of conflict that the run had, each once. They mean nothing but that two are equal or not. */
    public Set<Object> cases() {
        return Collections.unmodifiableSet(cases);
    }

    public boolean usedKeyShare() {
        return usedKeyShare;
    }

    /** Whether a transaction failed for no reason but that the variant declares that it aborts some. */
    public boolean abortedOnPurpose() {
        return abortedOnPurpose;
    }

    boolean isJudging() {
        return judging;
    }

    void fail(Fault.Kind kind, String evidence) {
        judging = false;
        faults.accept(new Fault(kind, evidence));
    }

    /** Whether two locks overlap depends on how each is ordered against the other's end, so the search tries both. */
    void noteGrant(Request request) {
        for (RowLockMode rival : RowLockMode.values()) {
            if (rival.conflictsWith(request.mode)) {
                runtime.observe(id(request.row, rival), Access.READ);
            }
        }
    }

    void judgeError(SessionWitness session, TuplockException error) {
        if (judging) {
            ErrorReasons.missingReason(reference, session, error).ifPresent(missing -> {
                boolean abort = error.sqlState().equals(SqlState.SERIALIZATION_FAILURE);
                boolean declared = engine.variant().abortsTransactions();
                boolean metRival = reference.hasMetRival(session.session)
                        || session.hasSlept
                        || ErrorReasons.comesFromQueue(error);
                if (abort && declared && metRival) {
                    abortedOnPurpose = true;
                } else {
                    String excuse = declared
                            ? "; abortsTransactions does not cover a transaction that has met no rival"
                            : UNDECLARED;
                    fail(
                            Fault.Kind.WRONG_ERROR,
                            session.name() + " got " + error.sqlState() + " (" + error.getMessage() + "), but "
                                    + missing + (abort ? excuse : ""));
                }
            });
        }
    }

    /** The victim has left its queue by the time it fails, so a cycle is looked for at each step that it takes in it. */
    private void begins(Transition next) {
        running = next.proc();
        SessionWitness session = sessions.get(running);
        if (!judging || session.deadlocked || !next.stop().mayCheckForDeadlock()) {
            return;
        } else if (isWaiting(session)) {
            session.deadlocked = waits().isDeadlocked(session);
            keepsQueueOrder &= !waits().hasCycleThrough(session);
        } else if (sessions.stream().anyMatch(each -> isWaiting(each) && !each.awaitsRow())) {
            session.deadlocked = waits().mayDeadlockAtOnce(session);
        }
    }

    private void judgeWaits() {
        if (judging && sessions.stream().anyMatch(Judge::isWaiting)) {
            waits().needless().ifPresent(wait -> fail(Fault.Kind.NEEDLESS_WAIT, wait));
        }
    }

    private Waits waits() {
        return new Waits(reference, engine.lockManager(), sessions);
    }

    private static boolean isWaiting(SessionWitness session) {
        return session.backend.locker().isWaiting();
    }

    private static long id(ModelRow row, RowLockMode mode) {
        return (row.key << 2 | mode.ordinal()) & (-1L >>> Byte.SIZE);
    }
}
