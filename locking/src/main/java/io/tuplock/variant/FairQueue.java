package io.tuplock.variant;

import io.tuplock.model.LockMode;
import io.tuplock.model.TmResult;
import io.tuplock.variant.VersionCursor.Fetched;
import java.util.HashMap;
import java.util.Map;

/**
 * {@code combined}, with one line of writers for each contended row, in place of one for each version. The head of a
 * line keeps its lock while it follows the chain, and takes the line along, so that nobody behind it has to race.
 */
final class FairQueue implements Variant {
    private static final VariantState<Lines> LINES = new VariantState<>("lines", Lines::new);
    private static final VariantState<Place> PLACE = new VariantState<>("place", Place::new);
    private static final long NO_LINE = 0;

    record Version(int tableId, long tid) {}

    /** The line that one backend is in. */
    private static final class Place {
        long line = NO_LINE;
    }

    /** The lines that have members, and the version at which a newcomer finds each. */
    static final class Lines {
        private final Map<Version, Long> lineAt = new HashMap<>();
        private final Map<Long, Version> versionOf = new HashMap<>();
        private final Map<Long, Integer> members = new HashMap<>();
        private long lastLine = NO_LINE;

        long join(Version version) {
            long line = lineAt.computeIfAbsent(version, unused -> ++lastLine);
            versionOf.put(line, version);
            members.merge(line, 1, Integer::sum);
            return line;
        }

        /** Where two lines meet, the older gets the newcomers, and the younger drains. */
        long move(long line, Version version) {
            lineAt.remove(versionOf.put(line, version), line);
            return lineAt.merge(version, line, Math::min);
        }

        int leave(long line) {
            int left = members.merge(line, -1, Integer::sum);
            if (left == 0) {
                members.remove(line);
                lineAt.remove(versionOf.remove(line), line);
            }
            return left;
        }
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
            Version version = new Version(queue.tableId(), queue.tid());
            place.line = runtime.shared(LINES, lines -> lines.join(version));
            runtime.charge("line_lookup", 1);
            runtime.count("lines_joined", 1);
            runtime.lock(place.line, LockMode.EXCLUSIVE);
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
        leaveLine(row.runtime());
    }

    @Override
    public void afterError(VariantRuntime runtime) {
        leaveLine(runtime);
    }

    private static void moveLine(RowChange row) {
        VariantRuntime runtime = row.runtime();
        long line = runtime.local(PLACE).line;
        if (line != NO_LINE) {
            Version version = new Version(row.tableId(), row.tid());
            runtime.shared(LINES, lines -> lines.move(line, version));
            runtime.charge("line_lookup", 1);
        }
    }

    private static void leaveLine(VariantRuntime runtime) {
        Place place = runtime.local(PLACE);
        long line = place.line;
        if (line != NO_LINE) {
            place.line = NO_LINE;
            runtime.shared(LINES, lines -> lines.leave(line));
            runtime.charge("line_lookup", 1);
            runtime.unlock(line, LockMode.EXCLUSIVE);
        }
    }
}
