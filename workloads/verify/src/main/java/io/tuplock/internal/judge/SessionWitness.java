package io.tuplock.internal.judge;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.RowWitness;
import io.tuplock.internal.judge.Fault.Kind;
import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.internal.judge.Reference.Rejection;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts one session's requests to the reference, and checks that the locks which it grants are in the headers. */
final class SessionWitness implements RowWitness {
    /** A request, and what only the engine's side needs of it. */
    private static final class Open {
        final Request request;
        final Relation relation;

        Open(Request request, Relation relation) {
            this.request = request;
            this.relation = relation;
        }
    }

    final Backend backend;
    final int session;

    /** Whether it is between two statements, where a client may stay for any time. */
    boolean idle = true;

    /** Whether its present wait has been part of a cycle that the reference has too. */
    boolean deadlocked;

    /** Whether its transaction has slept, as for a table or for one of the variant's locks. */
    boolean hasSlept;

    private final Judge judge;
    private final Reference reference;
    private final Headers headers;
    private final Deque<Open> open = new ArrayDeque<>();
    private boolean awaitsKey;
    private @Nullable RuntimeException raised;
    private @Nullable Throwable lastFailure;
    private int conflicts;

    SessionWitness(Judge judge, Backend backend, int session) {
        this.judge = judge;
        this.backend = backend;
        this.session = session;
        reference = judge.reference;
        headers = judge.headers;
    }

    String name() {
        return backend.proc().name();
    }

    /** The request that a wait or an error would now belong to. */
    @Nullable
    Request request() {
        return open.isEmpty() || awaitsKey ? null : open.element().request;
    }

    @Override
    public void asked(Relation relation, long tid, RowLockMode mode, WaitPolicy policy, int commandId) {
        reference.forgetEnded(session);
        Request.Asker asker = new Request.Asker(
                session,
                backend.heap().transaction().level(),
                commandId,
                backend.block().isolation(),
                policy);
        open.push(new Open(reference.ask(asker, headers.findOrAdd(relation, tid), mode), relation));
        awaitsKey = false;
        deadlocked = false;
        judge.usedKeyShare |= mode == RowLockMode.KEY_SHARE;
    }

    @Override
    public void needs(RowLockMode mode) {
        step(at -> reference.need(at.request, mode));
    }

    @Override
    public void tested(HeapTuple version, boolean passed) {
        step(at -> {
            at.request.tested = headers.find(at.relation, version);
            at.request.passed = passed;
            judge.decisions.accept(session, passed ? "the conditions hold" : "the conditions fail");
        });
    }

    @Override
    public void assigning(HeapTuple source) {
        step(at -> at.request.assignedFrom = find(at, source));
    }

    @Override
    public void formed(HeapTuple source, HeapTuple old, HeapTuple replacement, boolean leavesPartition) {
        step(at -> {
            reference.form(at.request, find(at, source), headers.find(at.relation, old));
            at.request.leavesPartition = leavesPartition;
            boolean takesKey = leavesPartition || at.relation.changesKey(old, replacement);
            reference.need(at.request, takesKey ? RowLockMode.EXCLUSIVE : RowLockMode.NO_KEY_EXCLUSIVE);
        });
    }

    @Override
    public void wrote(long tid, long newTid) {
        step(at -> {
            judge.noteGrant(at.request);
            reference.write(
                    at.request,
                    headers.find(at.relation, tid),
                    backend.heap().transaction().topXid());
            if (newTid != Tid.NONE) {
                headers.add(at.relation, at.request.row, newTid);
            }
        });
    }

    @Override
    public void answered(@Nullable HeapTuple answer) {
        step(at -> {
            open.pop();
            Request request = at.request;
            if (request.written == null) {
                if (answer == null) {
                    judge.decisions.accept(session, "skips the row");
                }
                judge.noteGrant(request);
                request.leftLock = answer == null && holdsLaterVersion(at);
            }
            Version held = reference.answer(
                    request, answer != null, answer == null ? null : headers.find(at.relation, answer));
            if (request.overtakenBy != null && judge.keepsQueueOrder) {
                throw new Rejection(
                        Kind.OUT_OF_TURN,
                        "slept for " + Reference.name(request) + " before " + request.overtakenBy
                                + " asked for it, and was served later; the variant does not declare changesQueueOrder");
            }
            if (held != null) {
                requireLock(at, held);
            }
            noteCase(at, request.written != null ? "written" : answer != null ? "locked" : "skipped " + (held == null));
        });
    }

    @Override
    public void tookForDeleted() {
        step(at -> {
            judge.decisions.accept(session, "takes the row for DELETED");
            reference.takeForDeleted(at.request);
        });
    }

    @Override
    public void withdrew() {
        step(at -> reference.withdraw(open.pop().request));
    }

    @Override
    public void awaitsKey() {
        awaitsKey = true;
    }

    @Override
    public void waitFailed(RuntimeException cause) {
        raised = request() != null && cause instanceof TuplockException ? cause : null;
    }

    @Override
    public void failed(Throwable cause) {
        raised = null;
        if (cause != lastFailure && cause instanceof TuplockException error) {
            lastFailure = cause;
            if (!open.isEmpty()) {
                noteCase(open.element(), error.sqlState());
            }
            judge.judgeError(this, error);
            if (!open.isEmpty() && ErrorReasons.followsFromValues(error)) {
                step(at -> reference.failOnValues(at.request));
            }
        }
    }

    /** An error ends the requests of the levels that it aborts. */
    void ended(int level) {
        while (!open.isEmpty() && open.element().request.by.level() >= level) {
            reference.withdraw(open.pop().request);
        }
        raised = null;
        deadlocked = false;
        hasSlept &= level > 0;
    }

    boolean awaitsRow() {
        LockKind kind = backend.locker().awaitedKind();
        return kind != null && kind.isForRow();
    }

    void sleeps() {
        hasSlept = true;
        if (request() != null && awaitsRow()) {
            step(at -> at.request.sleeps++);
        }
    }

    void beginStatement() {
        idle = false;
        conflicts = 0;
    }

    private void step(Consumer<Open> action) {
        awaitsKey = false;
        if (judge.isJudging() && !open.isEmpty()) {
            Open at = open.element();
            try {
                if (raised != null) {
                    throw new Rejection(Kind.WRONG_ERROR, "went on after the error \"" + raised.getMessage() + "\"");
                }
                action.accept(at);
            } catch (Rejection e) {
                judge.fail(e.kind, "in " + at.relation.name() + ", " + name() + " " + e.getMessage());
            }
        }
    }

    /** A scan may hand out a copy. */
    private @Nullable Version find(Open at, HeapTuple source) {
        return source.tid() == at.request.scanned.tid ? at.request.scanned : headers.find(at.relation, source);
    }

    private boolean holdsLaterVersion(Open at) {
        return at.request.row.versions.stream()
                .skip(at.request.scanned.index + 1L)
                .anyMatch(version -> headers.modeOf(backend.heap().transaction(), at.relation, version.tid) != null);
    }

    /** Too weak a lock lets a rival in, and too strong a one keeps out a foreign key's check. */
    private void requireLock(Open at, Version version) {
        RowLockMode held = headers.modeOf(backend.heap().transaction(), at.relation, version.tid);
        String needs = "needs " + Tid.toString(version.tid) + " in mode " + at.request.mode + ", but holds ";
        if (held == null || !held.isAtLeast(at.request.mode)) {
            throw new Rejection(Kind.LOCK_MISSING, needs + (held == null ? "no lock" : "only " + held));
        } else if (!reference.hasAskedFor(at.request, held)) {
            throw new Rejection(Kind.LOCK_TOO_STRONG, needs + held);
        }
    }

    private void noteCase(Open at, String ending) {
        Request request = at.request;
        int hops = request.row.last().index - request.scanned.index;
        if (hops > (request.written == null ? 0 : 1) || request.contended) {
            judge.cases.add(List.of(
                    ending,
                    request.mode,
                    request.by.policy(),
                    request.by.isolation(),
                    request.formedFrom == null,
                    magnitude(hops),
                    magnitude(request.sleeps),
                    magnitude(conflicts++)));
        }
    }

    private static int magnitude(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count);
    }
}
