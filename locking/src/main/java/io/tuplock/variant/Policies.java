package io.tuplock.variant;

import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;

/**
 * A variant's choices outside the steps on a row. Begin with {@link #postgres}, or with another variant's, and replace
 * what the variant changes. Immutable. Each policy serves all the backends of a database at once.
 *
 * <p>What {@link Waiting}, {@link Pruning} or {@link Placement} throws fails the statement. The engine cannot fail where
 * it calls {@link Granting}, {@link Waking} and {@link Events}, so what they throw fails that backend's next statement,
 * and any run or search.
 */
public final class Policies {
    /** What PostgreSQL does not keep, and a variant pays for only if it asks. */
    private enum Extra {
        AGES,
        WAITS_FOR
    }

    private static final Policies POSTGRES = new Policies(
            Waiting.POSTGRES,
            Granting.POSTGRES,
            Waking.POSTGRES,
            Pruning.POSTGRES,
            Placement.POSTGRES,
            Commit.POSTGRES,
            Events.NONE,
            EnumSet.noneOf(Extra.class));

    private final Waiting waiting;
    private final Granting granting;
    private final Waking waking;
    private final Pruning pruning;
    private final Placement placement;
    private final Commit commit;
    private final Events events;
    private final Set<Extra> extras;

    private Policies(
            Waiting waiting,
            Granting granting,
            Waking waking,
            Pruning pruning,
            Placement placement,
            Commit commit,
            Events events,
            Set<Extra> extras) {
        this.waiting = Objects.requireNonNull(waiting, "waiting");
        this.granting = Objects.requireNonNull(granting, "granting");
        this.waking = Objects.requireNonNull(waking, "waking");
        this.pruning = Objects.requireNonNull(pruning, "pruning");
        this.placement = Objects.requireNonNull(placement, "placement");
        this.commit = Objects.requireNonNull(commit, "commit");
        this.events = Objects.requireNonNull(events, "events");
        this.extras = extras;
    }

    /** What PostgreSQL 18 does. */
    public static Policies postgres() {
        return POSTGRES;
    }

    /** These policies, with another way of waiting for a heavyweight lock. */
    public Policies withWaiting(Waiting waiting) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another choice of who is served next. */
    public Policies withGranting(Granting granting) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another moment of waking those who are served. */
    public Policies withWaking(Waking waking) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another trigger for pruning. */
    public Policies withPruning(Pruning pruning) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another choice of a page for a new version. */
    public Policies withPlacement(Placement placement) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another order of flushing the log and releasing locks. */
    public Policies withCommit(Commit commit) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /** These policies, with another listener to transactions and updates. */
    public Policies withEvents(Events events) {
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, extras);
    }

    /**
     * These policies, with the ages of transactions kept for {@link Contender#isOlderThan} and {@link
     * Contender#beganNanos}. Each transaction then begins by reading the clock and drawing on a counter that all share.
     */
    public Policies withAges() {
        return with(Extra.AGES);
    }

    /**
     * These policies, with who blocks whom kept for {@link LockQueue#waitsFor}. Each request for a lock that has waiters,
     * and each release of one, then notes every waiter's blockers.
     */
    public Policies withWaitsFor() {
        return with(Extra.WAITS_FOR);
    }

    /** The way of waiting for a heavyweight lock. */
    public Waiting waiting() {
        return waiting;
    }

    /** The choice of who is served next. */
    public Granting granting() {
        return granting;
    }

    /** The moment of waking those who are served. */
    public Waking waking() {
        return waking;
    }

    /** The trigger for pruning. */
    public Pruning pruning() {
        return pruning;
    }

    /** The choice of a page for a new version. */
    public Placement placement() {
        return placement;
    }

    /** The order of flushing the log and releasing locks. */
    public Commit commit() {
        return commit;
    }

    /** The listener to transactions and updates. */
    public Events events() {
        return events;
    }

    /** Whether {@link #withAges} was asked for. */
    public boolean keepsAges() {
        return extras.contains(Extra.AGES);
    }

    /** Whether {@link #withWaitsFor} was asked for. */
    public boolean keepsWaitsFor() {
        return extras.contains(Extra.WAITS_FOR);
    }

    private Policies with(Extra extra) {
        Set<Extra> more = EnumSet.of(extra);
        more.addAll(extras);
        return new Policies(waiting, granting, waking, pruning, placement, commit, events, more);
    }
}
