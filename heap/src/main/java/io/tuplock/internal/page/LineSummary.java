package io.tuplock.internal.page;

/**
 * What is known of each line of a page, as bit sets: line n is bit n % 64 of word n / 64.
 *
 * <p>PostgreSQL has no such thing. Most of a page is versions that everybody sees, or that nobody can see any more, and
 * every scan and prune would find that out again. Skipping them changes no result and no hint, and they are charged all
 * the same.
 *
 * <p>A shared page lock is enough to add a note: as with hint bits, a race between readers only loses one.
 */
public final class LineSummary {
    public static final int WORDS = Page.MAX_LINES / Long.SIZE + 1;

    private static final int USED = 0;
    private static final int VERSIONS = WORDS;
    private static final int DEAD = 2 * WORDS;
    private static final int SETTLED = 3 * WORDS;

    private final long[] bits = new long[4 * WORDS];
    private final DeadPrefixes deadPrefixes = new DeadPrefixes();
    private final DeadPrefixes ownPrefixes = new DeadPrefixes();
    private int versionCount;

    LineSummary() {}

    /** The lowest line in a word's set. */
    public static int firstLine(int word, long lines) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(lines);
    }

    public int versionCount() {
        return versionCount;
    }

    public long versions(int word) {
        return bits[VERSIONS + word];
    }

    /** The redirects and the dead line pointers. */
    public long stubs(int word) {
        return bits[USED + word] & ~versions(word);
    }

    /** The versions that somebody may see. */
    public long candidates(int word) {
        return versions(word) & ~bits[DEAD + word];
    }

    /** The versions that every snapshot sees, and whose hints say so. */
    public long settled(int word) {
        return bits[SETTLED + word];
    }

    public DeadPrefixes deadPrefixes() {
        return deadPrefixes;
    }

    /** The same for the versions that a running transaction has both made and replaced, which are dead to it alone. */
    public DeadPrefixes ownPrefixes() {
        return ownPrefixes;
    }

    /** Notes that no snapshot can see a version, now or later. */
    public void noteDead(int line) {
        bits[DEAD + line / Long.SIZE] |= 1L << line;
    }

    public void noteSettled(int line) {
        bits[SETTLED + line / Long.SIZE] |= 1L << line;
    }

    /** Goes with every change of xmax, under the exclusive page lock. */
    public void unsettle(int line) {
        bits[SETTLED + line / Long.SIZE] &= ~(1L << line);
    }

    /** It may lie past the page's last line. */
    int firstUnused() {
        int word = 0;
        long unused = ~bits[USED] & ~1L;
        while (unused == 0) {
            unused = ~bits[USED + ++word];
        }
        return firstLine(word, unused);
    }

    void set(int line, int pointer) {
        int word = line / Long.SIZE;
        long bit = 1L << line;
        bits[USED + word] = pointer == LinePointer.UNUSED ? bits[USED + word] & ~bit : bits[USED + word] | bit;
        if (LinePointer.isNormal(pointer) != ((versions(word) & bit) != 0)) {
            bits[VERSIONS + word] ^= bit;
            bits[DEAD + word] &= ~bit;
            bits[SETTLED + word] &= ~bit;
            versionCount += LinePointer.isNormal(pointer) ? 1 : -1;
        }
        if (!LinePointer.isNormal(pointer)) {
            deadPrefixes.clear();
            ownPrefixes.clear();
        }
    }
}
