package io.tuplock.internal.judge;

import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.lmgr.LockManager;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Who waits for whom at one moment, and whether the reference has a reason for each wait. */
final class Waits {
    private record Edge(SessionWitness waiter, SessionWitness blocker, LockInfo lock) {}

    private final Reference reference;
    private final List<Edge> edges = new ArrayList<>();
    private final List<String> unblocked = new ArrayList<>();

    Waits(Reference reference, LockManager locks, List<SessionWitness> sessions) {
        this.reference = reference;
        for (LockInfo lock : locks.peekSharedLocks()) {
            for (int i = 0; i < sessions.size() && !lock.granted(); i++) {
                if (sessions.get(i).backend.pid() == lock.pid()
                        && lock.blockers().isEmpty()
                        && !lock.kind().isForRow()) {
                    unblocked.add(sessions.get(i).name() + " waits for " + lock.describe());
                }
                for (SessionWitness blocker : sessions) {
                    if (sessions.get(i).backend.pid() == lock.pid()
                            && lock.blockers().contains(blocker.backend.pid())) {
                        edges.add(new Edge(sessions.get(i), blocker, lock));
                    }
                }
            }
        }
    }

    /** A wait without a reason that a client could see: one that lasts as long as some other client likes. */
    Optional<String> needless() {
        return edges.stream()
                .filter(edge -> !hasReason(edge, false) && isStuck(edge.blocker, 0))
                .findFirst()
                .map(Waits::describe);
    }

    /** A wait for a table or an advisory lock that could have been granted, and now lasts as long as a client likes. */
    Optional<String> stranded() {
        return unblocked.stream().findFirst().map(wait -> wait + ", though nobody has or wants a mode in its way");
    }

    /** Whether a session is on a cycle of waits that all have a reason. */
    boolean isDeadlocked(SessionWitness session) {
        return isOnCycle(session, edge -> hasReason(edge, true));
    }

    boolean hasCycleThrough(SessionWitness session) {
        return isOnCycle(session, edge -> true);
    }

    /** Whoever keeps a waiter from a table or an advisory lock, and asks for more of it, can fail without queueing. */
    boolean mayDeadlockAtOnce(SessionWitness session) {
        return edges.stream()
                .anyMatch(edge -> edge.blocker == session && !edge.lock.kind().isForRow());
    }

    private boolean isOnCycle(SessionWitness session, Predicate<Edge> counts) {
        int reached = 0;
        for (int before = -1; reached != before; ) {
            before = reached;
            for (Edge edge : edges) {
                if ((edge.waiter == session || has(reached, edge.waiter)) && counts.test(edge)) {
                    reached |= 1 << edge.blocker.session;
                }
            }
        }
        return has(reached, session);
    }

    /** Waits for tables, keys and advisory locks are the statement's own doing. */
    private boolean hasReason(Edge edge, boolean forEver) {
        Request request = edge.waiter.request();
        LockKind kind = edge.lock.kind();
        if (request == null) {
            return kind != LockKind.VARIANT;
        } else if (!kind.isForRow()) {
            return true;
        } else if (mustNotWait(request, kind)) {
            return false;
        }
        return forEver
                ? reference.mayWaitForEver(request, edge.blocker.session)
                : reference.mayWaitFor(request, edge.blocker.session);
    }

    /** In PostgreSQL too, NOWAIT and SKIP LOCKED wait for a transaction that holds a later version. */
    private static boolean mustNotWait(Request request, LockKind kind) {
        return request.by.policy() != WaitPolicy.WAIT
                && (kind != LockKind.TRANSACTION || request.scanned.replacedBy == null);
    }

    private boolean isStuck(SessionWitness session, int path) {
        return session.idle
                || has(path, session)
                || edges.stream()
                        .anyMatch(edge -> edge.waiter == session && isStuck(edge.blocker, path | 1 << session.session));
    }

    private static boolean has(int sessions, SessionWitness session) {
        return (sessions >>> session.session & 1) != 0;
    }

    private static String describe(Edge edge) {
        Request request = edge.waiter.request();
        String wait = edge.waiter.name() + " waits for " + edge.lock.describe() + ", behind " + edge.blocker.name();
        if (request == null) {
            return wait + ", though it wants no row";
        } else if (mustNotWait(request, edge.lock.kind())) {
            return wait + ", in spite of " + request.by.policy();
        }
        return wait + ", who neither holds " + Reference.name(request) + " in a mode that conflicts with "
                + request.mode + " nor waits for it";
    }
}
