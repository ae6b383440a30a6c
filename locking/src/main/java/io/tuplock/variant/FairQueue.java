package io.tuplock.variant;

import io.tuplock.model.LockMode;
import io.tuplock.model.TmResult;
import io.tuplock.variant.VersionCursor.Fetched;

/**
 * {@code combined}, with one line of writers for each contended row, in place of one for each version. The head of a
 * line keeps its lock while it follows the chain, and takes the line along, so that nobody behind it has to race.
 */
class FairQueue implements Variant {
    private static final VariantState<WriterLines> LINES = new VariantState<>("lines", WriterLines::new);
    private static final VariantState<Place> PLACE = new VariantState<>("place", Place::new);
    private static final long NO_LINE = 0;
    static final int MOST_LANES = 2;

    /** The line that one backend is in. */
    private static final class Place {
        long line = NO_LINE;

        /** The lock that it queues for. */
        long lane;
    }

    @Override
    public String name() {
        return "fair-queue";
    }

    @Override
    public String description() {
        return "combined, and writers keep their place in line across versions";
    }

    @Override
    public boolean changesQueueOrder() {
        return true;
    }

    @Override
    public void takeTurn(RowQueue queue) {
        VariantRuntime runtime = queue.runtime();
        Place place = runtime.local(PLACE);
        if (!queue.isForWrite()) {
            queue.takeTupleLock();
        } else if (place.line == NO_LINE) {
            WriterLines.Version version = new WriterLines.Version(queue.tableId(), queue.tid());
            WriterLines.Ticket ticket = runtime.shared(LINES, lines -> lines.join(version));
            place.line = ticket.line();
            place.lane = ticket.line() * MOST_LANES + ticket.number() % lanes(runtime);
            runtime.charge("line_lookup", 1);
            runtime.count("lines_joined", 1);
            runtime.lock(place.lane, LockMode.EXCLUSIVE);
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
        if (row.wasLocked()) {
            row.copyOldVersion();
        } else {
            row.fetchOldVersion();
        }
    }

    @Override
    public void afterRow(RowChange row) {
        leaveLine(row.runtime(), keepsTurnUntilCommit());
    }

    @Override
    public void afterError(VariantRuntime runtime) {
        leaveLine(runtime, false);
    }

    /** Whether the next in line is left asleep until this transaction ends. */
    boolean keepsTurnUntilCommit() {
        return false;
    }

    /** How many may be at the head of a line together. Each has a lock of its own, for which newcomers queue by turns. */
    int lanes(VariantRuntime runtime) {
        return 1;
    }

    static boolean isInLine(VariantRuntime runtime) {
        return runtime.local(PLACE).line != NO_LINE;
    }

    private static void moveLine(RowChange row) {
        VariantRuntime runtime = row.runtime();
        long line = runtime.local(PLACE).line;
        if (line != NO_LINE) {
            WriterLines.Version version = new WriterLines.Version(row.tableId(), row.tid());
            runtime.shared(LINES, lines -> lines.move(line, version));
            runtime.charge("line_lookup", 1);
        }
    }

    private static void leaveLine(VariantRuntime runtime, boolean keepsTurn) {
        Place place = runtime.local(PLACE);
        long line = place.line;
        if (line != NO_LINE) {
            place.line = NO_LINE;
            int behind = runtime.shared(LINES, lines -> lines.leave(line));
            runtime.charge("line_lookup", 1);
            if (!keepsTurn || behind == 0) {
                runtime.unlock(place.lane, LockMode.EXCLUSIVE);
            }
        }
    }
}
