package io.tuplock.internal.sim;

/**
 * What each core has seen of each piece of shared data, so that it pays for what others have changed since.
 *
 * <p>A core remembers a fixed number of pieces, as a cache does. Data that nobody changes is free to read: the model
 * has no misses but those that sharing causes.
 */
final class Caches {
    /** A page is 128 lines, and a reader cannot fetch more. */
    private static final int MAX_LINES = 128;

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
    /** By slot, then core: a serial number above the count of changes seen. */
    private final long[] seen;

    private int serials;

    Caches(int cores, long transfer) {
        this.cores = cores;
        this.transfer = transfer;
        seen = new long[SLOTS * cores];
    }

    Data newData() {
        return new Data(++serials);
    }

    /** Brings a core up to date, and returns the ticks that takes: one transfer for each change that it missed. */
    long read(Data data, int core) {
        if (data.changes == 0) {
            return 0;
        }
        int slot = slot(data, core);
        long before = seen[slot];
        seen[slot] = entry(data);
        if (before >>> 32 != data.serial) {
            return data.lastWriter == core ? 0 : transfer;
        }
        return Math.min(data.changes - (int) before, MAX_LINES) * transfer;
    }

    /** As {@link #read}, for a reader that looks at one place only. */
    long readOneLine(Data data, int core) {
        return Math.min(read(data, core), transfer);
    }

    void write(Data data, int core) {
        data.changes++;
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
