package io.tuplock.variant;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.tuplock.model.LockMode;
import io.tuplock.model.TmResult;
import io.tuplock.variant.FairQueue.Lines;
import io.tuplock.variant.FairQueue.Version;
import io.tuplock.variant.VersionCursor.Fetched;
import java.util.HashMap;
import java.util.Map;

/**
 * {@code fair-queue}, with a hand-over that suits how long rows are held. Each backend judges that by its own recent
 * transactions, so no state is shared but the lines.
 */
final class AdaptiveQueue implements Variant {
    private static final VariantState<Shared> LINES = new VariantState<>("lines", Shared::new);
    private static final VariantState<Habit> HABIT = new VariantState<>("habit", Habit::new);
    private static final long NO_LINE = 0;
    private static final long NOT_HOLDING = -1;

    /** Spinners queue for two locks, so that the next is awake before the holder commits. */
    private static final int LANES = 2;

    /** A row that is held briefly is raced for this often. Whoever loses so many races has met a crowd. */
    private static final int RACES = 3;

    /** After a spin in vain a backend joins some lines without spinning: twice as many each time, up to this. */
    private static final int LONGEST_REST = 256;

    private static final int SHORTEST_REST = 4;

    private static final int MOST_BRIEF_HOLDS = 3;

    private final Variant noRefetch = new NoRefetch();

    private static final class Shared {
        final Lines lines = new Lines();
        private final Map<Long, Integer> lastLane = new HashMap<>();

        /** Returns the lock to queue for. Spinners get the lanes by turns. */
        long join(Version version, boolean spins) {
            long line = lines.join(version);
            return LANES * line + (spins ? lastLane.merge(line, 0, (last, unused) -> (last + 1) % LANES) : 0);
        }

        int leave(long line) {
            int left = lines.leave(line);
            if (left == 0) {
                lastLane.remove(line);
            }
            return left;
        }
    }

    /** One backend's place, and what it has learned. */
    private static final class Habit {
        long line = NO_LINE;
        long lock;
        long keptLock = NO_LINE;
        boolean updatedInLine;
        long heldSince = NOT_HOLDING;

        /** Goes up with each brief hold and down with each long one, so that one stall changes nothing. */
        int briefHolds;

        int racesLost;
        int lastRest;
        int restLeft;

        boolean holdsBriefly() {
            return 2 * briefHolds > MOST_BRIEF_HOLDS;
        }

        boolean spins() {
            return restLeft == 0 && !holdsBriefly();
        }
    }

    @Override
    public String name() {
        return "adaptive-queue";
    }

    @Override
    public String description() {
        return "fair-queue, but it races for a row that is held briefly, and passes its turn on at commit";
    }

    @Override
    public boolean changesQueueOrder() {
        return true;
    }

    @Override
    public Policies policies(Parameters given) {
        long briefNanos = MICROSECONDS.toNanos(given.integer("brief", 20, 0, 1_000_000));
        int spinMicros = given.integer("spin", 120, 0, 1_000_000);
        return Policies.postgres()
                .withWaiting(wait -> spinAtTheHead(wait, spinMicros))
                .withCommit(steps -> {
                    steps.flush(Math.max(steps.ownRecord(), steps.latestSeen()));
                    endHold(steps.runtime(), briefNanos);
                    steps.release();
                })
                .withEvents(new Events() {
                    @Override
                    public void began(VariantRuntime runtime) {
                        Habit habit = runtime.local(HABIT);
                        habit.heldSince = NOT_HOLDING;
                        habit.keptLock = NO_LINE;
                    }

                    @Override
                    public void updated(VariantRuntime runtime) {
                        Habit habit = runtime.local(HABIT);
                        habit.updatedInLine = habit.line != NO_LINE;
                        if (habit.heldSince == NOT_HOLDING) {
                            habit.heldSince = runtime.nanoTime();
                            runtime.charge("read_clock", 1);
                        }
                    }
                });
    }

    @Override
    public void takeTurn(RowQueue queue) {
        VariantRuntime runtime = queue.runtime();
        Habit habit = runtime.local(HABIT);
        if (!queue.isForWrite()) {
            queue.takeTupleLock();
        } else if (habit.line == NO_LINE && (!habit.holdsBriefly() || habit.racesLost++ >= RACES)) {
            Version version = new Version(queue.tableId(), queue.tid());
            habit.lock = runtime.shared(LINES, shared -> shared.join(version, habit.spins()));
            habit.line = habit.lock / LANES;
            runtime.charge("line_lookup", 1);
            runtime.count("lines_joined", 1);
            runtime.lock(habit.lock, LockMode.EXCLUSIVE);
        }
    }

    /** Waits inside heap_lock_tuple, which takes a turn, and never in the chain walk, which would not. */
    @Override
    public TmResult onConflict(RowChange row) {
        while (row.advance()) {
            Fetched fetched = row.fetch();
            if (fetched == Fetched.MISSING || !row.isMadeByPriorUpdater()) {
                return TmResult.DELETED;
            }
            if (fetched != Fetched.SUPERSEDED) {
                moveLine(row);
                TmResult result = row.isMadeByThisCommand() ? TmResult.SELF_MODIFIED : row.lock(row.mode());
                if (result != TmResult.UPDATED) {
                    return result;
                }
            }
        }
        return TmResult.DELETED;
    }

    @Override
    public void loadOldVersion(RowChange row) {
        noRefetch.loadOldVersion(row);
    }

    /** After an update the lock is kept until the transaction ends, since those behind could not have the row before. */
    @Override
    public void afterRow(RowChange row) {
        leaveLine(row.runtime(), row.runtime().local(HABIT).updatedInLine);
    }

    @Override
    public void afterError(VariantRuntime runtime) {
        leaveLine(runtime, false);
    }

    private static void moveLine(RowChange row) {
        VariantRuntime runtime = row.runtime();
        long line = runtime.local(HABIT).line;
        if (line != NO_LINE) {
            Version version = new Version(row.tableId(), row.tid());
            runtime.shared(LINES, shared -> shared.lines.move(line, version));
            runtime.charge("line_lookup", 1);
        }
    }

    private static void leaveLine(VariantRuntime runtime, boolean hasRow) {
        Habit habit = runtime.local(HABIT);
        long line = habit.line;
        habit.racesLost = 0;
        habit.updatedInLine = false;
        if (line != NO_LINE) {
            habit.line = NO_LINE;
            habit.restLeft = Math.max(0, habit.restLeft - 1);
            int behind = runtime.shared(LINES, shared -> shared.leave(line));
            runtime.charge("line_lookup", 1);
            if (!hasRow || behind == 0) {
                runtime.unlock(habit.lock, LockMode.EXCLUSIVE);
            } else {
                // One is enough, and a statement that met many rows must not fill the lock table.
                if (habit.keptLock != NO_LINE && habit.keptLock != habit.lock) {
                    runtime.unlock(habit.keptLock, LockMode.EXCLUSIVE);
                }
                habit.keptLock = habit.lock;
            }
        }
    }

    private static void spinAtTheHead(LockWait wait, int micros) {
        Habit habit = wait.runtime().local(HABIT);
        if (habit.spins() && habit.line != NO_LINE && wait.lockType().equals("transactionid")) {
            boolean won = wait.spin(micros, MICROSECONDS);
            wait.runtime().count(won ? "spins_won" : "spins_lost", 1);
            habit.lastRest =
                    won ? Math.max(0, habit.lastRest - 1) : Math.min(LONGEST_REST, 2 * habit.lastRest + SHORTEST_REST);
            habit.restLeft = won ? 0 : habit.lastRest + 1; // Leaving this line takes one off.
        }
    }

    private static void endHold(VariantRuntime runtime, long briefNanos) {
        Habit habit = runtime.local(HABIT);
        if (habit.heldSince != NOT_HOLDING) {
            runtime.charge("read_clock", 1);
            int change = runtime.nanoTime() - habit.heldSince <= briefNanos ? 1 : -1;
            habit.briefHolds = Math.max(0, Math.min(MOST_BRIEF_HOLDS, habit.briefHolds + change));
        }
    }
}
