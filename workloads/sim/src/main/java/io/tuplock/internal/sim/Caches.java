package io.tuplock.internal.sim;

/**
 * What each core has seen of each piece of shared data, so that it pays for what others have changed since.
 *
 * <p>A core remembers a fixed number of pieces, as a cache does. Data that nobody changes is free to read: the model
 * has no misses but those that sharing causes.
 */
final class Caches {
    static final int LINES_OF_A_PAGE = 128;

    private static final int SLOTS = 1024;

    /** Something that changes now and then: a page, a lock table partition, a flag. */
    static final class Data {
        private final int serial;
        private int changes;
        private int lastWriter;

        private Data(int serial) {
            this.serial = serial;
        }
    }

    private final int cores;
    private final long transfer;
    private final long overlapped;
    /** By slot, then core: a serial number above the count of changes seen. */
    private final long[] seen;

    private int serials;
    private int lastCommitOn = CacheLine.NOBODY;

    Caches(int cores, long transfer, long overlapped) {
        this.overlapped = overlapped;
        this.cores = cores;
        this.transfer = transfer;
        seen = new long[SLOTS * cores];
    }

    /** Notes a writer's commit, and says whether the last one was on another core. */
    boolean commitMovesTo(int core) {
        boolean moves = lastCommitOn != core && lastCommitOn != CacheLine.NOBODY;
        lastCommitOn = core;
        return moves;
    }

    Data newData() {
        return new Data(++serials);
    }

    /** Brings a core up to date, and returns the ticks that it takes to fetch the changed lines, or so many of them. */
    long read(Data data, int core, int lines) {
        if (data.changes == 0) {
            return 0;
        }
        int slot = slot(data, core);
        long before = seen[slot];
        seen[slot] = entry(data);
        if (before >>> 32 != data.serial) {
            return data.lastWriter == core ? 0 : transfer;
        }
        int missed = Math.min(data.changes - (int) before, lines);
        return missed <= 0 ? 0 : transfer + (missed - 1) * overlapped;
    }

    void write(Data data, int core, int lines) {
        data.changes += lines;
        data.lastWriter = core;
        seen[slot(data, core)] = entry(data);
    }

    private int slot(Data data, int core) {
        return (data.serial & (SLOTS - 1)) * cores + core;
    }

    private static long entry(Data data) {
        return (long) data.serial << 32 | Integer.toUnsignedLong(data.changes);
    }
}
