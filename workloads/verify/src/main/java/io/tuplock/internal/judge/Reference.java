package io.tuplock.internal.judge;

import io.tuplock.internal.judge.Fault.Kind;
import io.tuplock.internal.judge.ModelRow.Claim;
import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.internal.judge.ModelRow.Write;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a request for a row may come to, at each isolation level and lock mode, in whatever order waiters are served.
 * Each method either accepts what happened and takes it into the state, or throws a {@link Rejection}.
 */
final class Reference {
    /** Its message goes on from the name of the session. */
    static final class Rejection extends RuntimeException {
        private static final long serialVersionUID = 1;

        final Kind kind;

        Rejection(Kind kind, String message) {
            super(message, null, false, false);
            this.kind = kind;
        }
    }

    private final List<String> names;
    private final List<Claim> claims = new ArrayList<>();
    private final List<Write> uncommitted = new ArrayList<>();
    private final BitSet metRival = new BitSet();
    private final BitSet hasReleased = new BitSet();

    Reference(List<String> names) {
        this.names = names;
    }

    Request ask(Request.Asker asker, Version scanned, RowLockMode mode) {
        Request request = new Request(asker, scanned, mode);
        scanned.row.pending.forEach(other -> other.overlapped.add(request));
        scanned.row.pending.add(request);
        need(request, mode);
        return request;
    }

    void need(Request request, RowLockMode mode) {
        request.mode = mode;
        if (mode == RowLockMode.EXCLUSIVE) {
            request.row.noteExclusive();
        }
        claim(request, request.scanned, false);
        if (request.scanned.replacedBy != null && !isOwn(request.scanned.replacedBy, request)) {
            metRival.set(request.session());
        }
        for (Claim other : request.row.claims) {
            if (other.session != request.session()) {
                metRival.set(other.session);
                metRival.set(request.session());
            }
        }
        for (Request each : request.row.pending) {
            each.contended |= each.row.claims.stream().anyMatch(claim -> mayHoldUp(claim, each));
        }
    }

    /** SET and the columns that it leaves alone must come from one version of this row. */
    void form(Request request, @Nullable Version source, @Nullable Version old) {
        if (source == null || source != old || source.row != request.row) {
            throw new Rejection(
                    Kind.WRONG_ROW,
                    "evaluated SET on " + name(source, request) + ", but took the other columns from "
                            + name(old, request));
        }
        request.formedFrom = source;
    }

    /** Only the last version may be written, and a later one than the scan found only if it meets the conditions. */
    void write(Request request, @Nullable Version given, int topXid) {
        String verb = request.formedFrom == null ? "deleted " : "updated ";
        Version version = grant(request, given, verb);
        requireTested(request, version, verb);
        if (request.formedFrom != null && request.formedFrom != version) {
            throw new Rejection(
                    Kind.LOST_UPDATE,
                    verb + name(version, request) + " with a row made from " + name(request.formedFrom, request));
        }
        Write write = new Write(version, request, topXid);
        version.replacedBy = write;
        uncommitted.add(write);
        request.written = version;
    }

    /** An expression or a constraint has failed. That follows from the rows only if SET was due on its version. */
    void failOnValues(Request request) {
        Version version = request.assignedFrom;
        if (version != null && version != request.scanned) {
            String verb = "got an error after it evaluated SET on ";
            requireTested(request, version, verb);
            if (request.row.writesFrom(request.scanned).stream()
                    .anyMatch(write -> write.of.index < version.index && !write.committed)) {
                throw new Rejection(Kind.WRONG_ROW, verb + name(version, request) + ", which is not committed");
            }
        }
    }

    /** A row that its own transaction has changed is not gone: MERGE, and a change by a trigger, make that an error. */
    void takeForDeleted(Request request) {
        Write first = request.scanned.replacedBy;
        if (first != null
                && isSelfModified(request)
                && (isOwn(first, request) || request.row.last().replacedBy == null)) {
            throw new Rejection(
                    Kind.WRONG_ROW,
                    "took " + name(request) + " for deleted where SELF_MODIFIED is due, which hides 27000 and 21000");
        }
    }

    /** Ends a request. Returns the version that it must now hold a lock on, if any. */
    @Nullable
    Version answer(Request request, boolean hasAnswer, @Nullable Version answer) {
        request.row.pending.remove(request);
        if (request.written != null) {
            if (hasAnswer && answer != request.written) {
                throw new Rejection(
                        Kind.WRONG_ROW,
                        "changed " + name(request.written, request) + ", but gave " + name(answer, request)
                                + " as the old row");
            }
            return request.written;
        }
        return hasAnswer ? grant(request, answer, "got ") : skip(request);
    }

    void withdraw(Request request) {
        request.row.pending.remove(request);
    }

    /** 40001 is due if the row has left its partition, or at REPEATABLE READ if it has changed since the snapshot. */
    boolean mayFailToSerialize(Request request) {
        return (request.isRepeatableRead() && request.scanned.replacedUnseen)
                || request.row.writesFrom(request.scanned).stream()
                        .anyMatch(write -> write.committed && (request.isRepeatableRead() || write.leavesPartition));
    }

    /** Whether the session's transaction has wanted a row that another had, wanted or had changed since the scan. */
    boolean hasMetRival(int session) {
        return metRival.get(session);
    }

    /** Whether the requester's own transaction has changed the row since the scan's version. */
    boolean isSelfModified(Request request) {
        return request.row.writesFrom(request.scanned).stream().anyMatch(write -> isOwn(write, request));
    }

    /** Whether the other session has a claim in the request's way, or is in line for the row too. */
    boolean mayWaitFor(Request request, int other) {
        return hasClaimInTheWay(request, other)
                || request.awaitsTopOf.get(other)
                || request.row.pending.stream().anyMatch(rival -> rival.session() == other);
    }

    /**
     * As {@link #mayWaitFor}, but no order of service puts a holder behind somebody who is waiting for it to end. PostgreSQL
     * does so in two cases. heap_lock_tuple asks only once whether it is in a multixact, and one that it does not keep out
     * may make one later. And a statement that holds a later version queues at the one that it scanned, if others lock that.
     */
    boolean mayWaitForEver(Request request, int other) {
        boolean holds = request.row.claims.stream()
                .anyMatch(claim -> claim.session == other && claim.granted && mayHoldUp(claim, request));
        boolean waitsForMe = request.row.pending.stream()
                .anyMatch(rival -> rival.session() == other && keepsOut(request.session(), rival));
        boolean joined = request.overlapped.stream().anyMatch(rival -> !keepsOut(request.session(), rival));
        boolean mayQueue = !waitsForMe || joined || request.isLockedByOthersOnly;
        return holds || request.awaitsTopOf.get(other) || (mayQueue && mayWaitFor(request, other));
    }

    /** Whether the requester's transaction has asked for the row in this mode or a stronger one. */
    boolean hasAskedFor(Request request, RowLockMode mode) {
        return request.row.claims.stream()
                .anyMatch(claim -> claim.session == request.session() && !claim.ended && claim.mode.isAtLeast(mode));
    }

    /** A level of a transaction has ended, and every deeper one. {@code lapses} hears of each lock that ends. */
    void end(int session, int level, boolean committed, Consumer<Claim> lapses) {
        if (level == 0) {
            metRival.clear(session);
            hasReleased.clear(session);
        } else if (committed) {
            hasReleased.set(session);
        }
        boolean passesToParent = committed && level > 0;
        for (Claim claim : claims) {
            if (claim.session == session && claim.level >= level && !claim.ended) {
                claim.level = passesToParent ? level - 1 : claim.level;
                claim.ended = !passesToParent;
                if (claim.ended && hasReleased.get(session)) {
                    // As in XactLockTableWait, a waiter for a released subtransaction has moved on to the top one.
                    claim.row.pending.stream()
                            .filter(request -> mayHoldUp(claim, request))
                            .forEach(request -> request.awaitsTopOf.set(session));
                }
                if (claim.ended && claim.granted) {
                    lapses.accept(claim);
                }
            }
        }
        for (int i = uncommitted.size() - 1; i >= 0; i--) {
            Write write = uncommitted.get(i);
            if (write.session != session || write.level < level) {
                continue;
            } else if (passesToParent) {
                write.level = level - 1;
                continue;
            }
            uncommitted.remove(i);
            write.committed = committed;
            if (!committed) {
                List<Version> versions = write.of.row.versions;
                versions.subList(write.of.index + 1, versions.size()).clear();
                write.of.replacedBy = null;
            }
        }
    }

    /** A transaction ends a moment before its waiters can know. By now the session has told them. */
    void forgetEnded(int session) {
        claims.removeIf(claim -> claim.session == session && claim.ended && claim.row.claims.remove(claim));
    }

    /** The requester gets a version: nobody else may hold the row in a conflicting mode, or have changed it since. */
    private Version grant(Request request, @Nullable Version version, String verb) {
        if (version == null || version.row != request.row || version.index < request.scanned.index) {
            throw new Rejection(Kind.WRONG_ROW, verb + name(version, request) + " in place of " + name(request));
        }
        for (Claim other : request.row.claims) {
            if (other.session != request.session()
                    && other.granted
                    && !other.ended
                    && other.mode.conflictsWith(request.mode)) {
                throw new Rejection(
                        Kind.LOCK_CONFLICT,
                        verb + name(version, request) + " in mode " + request.mode + " while "
                                + names.get(other.session) + " held the row in mode " + other.mode);
            }
        }
        // A key-share lock is content with an old version, for as long as the key stands.
        boolean keyOnly = request.mode == RowLockMode.KEY_SHARE;
        for (Write write : request.row.writesFrom(request.scanned)) {
            boolean since = write.of.index >= version.index;
            if (since && (!keyOnly || (write.mode == RowLockMode.EXCLUSIVE && !isOwn(write, request)))) {
                throw new Rejection(
                        Kind.WRONG_ROW,
                        verb + name(version, request) + ", which " + names.get(write.session) + " has replaced");
            } else if (!since && !write.committed) {
                throw new Rejection(
                        Kind.WRONG_ROW,
                        verb + name(version, request) + ", which "
                                + (isOwn(write, request) ? "the same statement made" : "is not committed"));
            } else if (!since && (request.isRepeatableRead() || (keyOnly && !request.metExclusive()))) {
                throw new Rejection(
                        Kind.WRONG_ROW, verb + name(version, request) + ", where " + name(request) + " is due");
            }
        }
        for (Request earlier : request.ahead) {
            if (version == request.scanned && request.isInLine() && earlier.mode.conflictsWith(request.mode)) {
                earlier.overtakenBy = names.get(request.session());
            }
        }
        claim(request, version, true);
        return version;
    }

    private @Nullable Version skip(Request request) {
        Write last = request.row.last().replacedBy;
        boolean deleted = last != null && last.committed && !last.leavesPartition && !request.isRepeatableRead();
        if (deleted
                || isSelfModified(request)
                || (request.by.policy() == WaitPolicy.SKIP_LOCKED && request.contended)) {
            request.claims.forEach(claim -> claim.ended |= !request.leftLock);
            return null;
        } else if (request.tested != null && request.tested != request.scanned && !request.passed) {
            return grant(request, request.tested, "failed its recheck on ");
        }
        throw new Rejection(
                Kind.LOST_UPDATE,
                "skipped " + name(request) + ", though "
                        + (last != null && last.committed
                                ? "40001 is due"
                                : "the row is not deleted and has failed no recheck; its last version is "
                                        + Tid.toString(request.row.last().tid)));
    }

    private void claim(Request request, Version from, boolean granted) {
        for (Claim own : request.row.claims) {
            if (own.session == request.session() && own.mode == request.mode && own.granted == granted && !own.ended) {
                return;
            }
        }
        Claim claim = new Claim(request, from, granted);
        claims.add(claim);
        request.claims.add(claim);
        request.row.claims.add(claim);
    }

    private static void requireTested(Request request, Version version, String verb) {
        if (version != request.scanned && request.tested != version) {
            throw new Rejection(
                    Kind.WRONG_ROW, verb + name(version, request) + " without testing its WHERE clause on it");
        } else if (version != request.scanned && !request.passed) {
            throw new Rejection(Kind.WRONG_ROW, verb + name(version, request) + ", which fails its WHERE clause");
        }
    }

    private static boolean keepsOut(int session, Request rival) {
        return rival.row.claims.stream()
                .anyMatch(claim -> claim.session == session
                        && claim.granted
                        && !claim.ended
                        && claim.mode.conflictsWith(rival.mode));
    }

    private static boolean hasClaimInTheWay(Request request, int other) {
        return request.row.claims.stream().anyMatch(claim -> claim.session == other && mayHoldUp(claim, request));
    }

    /** A key-share locker that has to follow the chain waits for any updater that it meets there. */
    private static boolean mayHoldUp(Claim claim, Request request) {
        boolean followsChain = request.metExclusive() && request.scanned.replacedBy != null;
        return claim.session != request.session()
                && (claim.mode.conflictsWith(request.mode)
                        || (followsChain && claim.mode == RowLockMode.NO_KEY_EXCLUSIVE));
    }

    private static boolean isOwn(Write write, Request request) {
        return write.session == request.session() && !write.committed;
    }

    static String name(Request request) {
        return Tid.toString(request.scanned.tid);
    }

    private static String name(@Nullable Version version, Request request) {
        if (version == null) {
            return "a version of another row";
        }
        return Tid.toString(version.tid) + (version.row == request.row ? "" : " of another row");
    }
}
