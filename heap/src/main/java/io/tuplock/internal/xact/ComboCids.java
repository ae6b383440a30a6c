package io.tuplock.internal.xact;

import org.agrona.collections.Long2LongHashMap;
import org.agrona.collections.LongArrayList;

/**
 * A header has room for one command id, but a version made and replaced in one transaction needs two. It stores an
 * index into this list of pairs, which only that transaction ever reads.
 */
public final class ComboCids {
    private static final long ABSENT = -1;

    private final LongArrayList pairs = new LongArrayList();
    private final Long2LongHashMap idsByPair = new Long2LongHashMap(ABSENT);

    public int idOf(int cmin, int cmax) {
        long pair = (long) cmin << 32 | cmax;
        long id = idsByPair.get(pair);
        if (id == ABSENT) {
            id = pairs.size();
            pairs.addLong(pair);
            idsByPair.put(pair, id);
        }
        return (int) id;
    }

    public int cmin(int id) {
        return (int) (pairs.getLong(id) >>> 32);
    }

    public int cmax(int id) {
        return (int) pairs.getLong(id);
    }

    void clear() {
        for (int id = 0; id < pairs.size(); id++) {
            idsByPair.remove(pairs.getLong(id));
        }
        pairs.clear();
    }
}
