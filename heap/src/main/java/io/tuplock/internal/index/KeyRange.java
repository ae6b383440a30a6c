package io.tuplock.internal.index;

/** The keys that a scan wants. It begins as those with some first columns, and bounds on the next one narrow it. */
public final class KeyRange {
    /** Inclusive. */
    final IndexTuple lower = new IndexTuple();
    /** Exclusive. */
    final IndexTuple upper = new IndexTuple();

    private final IndexTuple bound = new IndexTuple();

    /** The keys that begin with these columns: with none, every key. */
    public KeyRange startingWith(IndexTuple columns) {
        lower.set(columns).pointAt(0);
        upper.set(lower).addRaw(IndexTuple.AFTER_ALL);
        return this;
    }

    /** Leaves out the keys that come before those that begin with these columns, and unless inclusive, those too. */
    public KeyRange from(IndexTuple columns, boolean inclusive) {
        bound.set(columns).pointAt(0);
        return raiseLower(inclusive ? bound : bound.addRaw(IndexTuple.AFTER_ALL));
    }

    /** Leaves out the keys that come after those that begin with these columns, and unless inclusive, those too. */
    public KeyRange to(IndexTuple columns, boolean inclusive) {
        bound.set(columns).pointAt(0);
        return lowerUpper(inclusive ? bound.addRaw(IndexTuple.AFTER_ALL) : bound);
    }

    /** Leaves out the keys that have a NULL next after these columns. */
    public KeyRange notNullAfter(IndexTuple columns) {
        raiseLower(bound.set(columns).pointAt(0).addRaw(IndexTuple.NULL_FIRST + 1));
        return lowerUpper(bound.set(columns).pointAt(0).addRaw(IndexTuple.NULL_LAST));
    }

    /** Leaves out every key. */
    public KeyRange none() {
        lower.clear();
        upper.clear();
        return this;
    }

    public boolean isEmpty() {
        return lower.compareKey(upper) >= 0;
    }

    public boolean contains(IndexTuple key) {
        return lower.compareKey(key) <= 0 && key.compareKey(upper) < 0;
    }

    private KeyRange raiseLower(IndexTuple candidate) {
        if (candidate.compareKey(lower) > 0) {
            lower.set(candidate);
        }
        return this;
    }

    private KeyRange lowerUpper(IndexTuple candidate) {
        if (candidate.compareKey(upper) < 0) {
            upper.set(candidate);
        }
        return this;
    }
}
