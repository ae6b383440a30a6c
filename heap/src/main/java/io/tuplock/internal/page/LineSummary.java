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
    private static final int VERSIONS = 1;
    private static final int DEAD = 2;
    private static final int SETTLED = 3;
    private static final int SETS = 4;
    private static final int NEWEST = SETS * WORDS;
    private static final int LAST_ROOT = NEWEST + 1;

    /** All that changes is here, by word, so that a change of one line moves one cache line to another core. */
    private final long[] bits = new long[LAST_ROOT + 1];

    private final DeadPrefixes deadPrefixes = new DeadPrefixes();
    private final DeadPrefixes ownPrefixes = new DeadPrefixes();

    LineSummary() {}

    /** The lowest line in a word's set. */
    public static int firstLine(int word, long lines) {
        return word * Long.SIZE + Long.numberOfTrailingZeros(lines);
    }

    public int versionCount() {
        int count = 0;
        for (int word = 0; word < WORDS; word++) {
            count += Long.bitCount(versions(word));
        }
        return count;
    }

    public long versions(int word) {
        return bits[at(VERSIONS, word)];
    }

    /** The redirects and the dead line pointers. */
    public long stubs(int word) {
        return bits[at(USED, word)] & ~versions(word);
    }

    /** The versions that somebody may see. */
    public long candidates(int word) {
        return versions(word) & ~bits[at(DEAD, word)];
    }

    /** The versions that every snapshot sees, and whose hints say so. */
    public long settled(int word) {
        return bits[at(SETTLED, word)];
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
        bits[at(DEAD, line / Long.SIZE)] |= 1L << line;
    }

    public void noteSettled(int line) {
        bits[at(SETTLED, line / Long.SIZE)] |= 1L << line;
    }

    /** Goes with every change of xmax, under the exclusive page lock. */
    public void unsettle(int line) {
        bits[at(SETTLED, line / Long.SIZE)] &= ~(1L << line);
    }

    /** Where the last noted lookup entered the page. It is only a guess at the root of the chain that changed last. */
    public int lastRoot() {
        return (int) bits[LAST_ROOT];
    }

    public void noteRoot(int line) {
        bits[LAST_ROOT] = line;
    }

    /** The line of the tuple that was put last, which lies lowest. */
    int newestLine() {
        return (int) bits[NEWEST];
    }

    void noteNewest(int line) {
        bits[NEWEST] = line;
    }

    /** It may lie past the page's last line. */
    int firstUnused() {
        int word = 0;
        long unused = ~bits[USED] & ~1L;
        while (unused == 0) {
            unused = ~bits[at(USED, ++word)];
        }
        return firstLine(word, unused);
    }

    void set(int line, int pointer) {
        int word = line / Long.SIZE;
        long bit = 1L << line;
        bits[at(USED, word)] = pointer == LinePointer.UNUSED ? bits[at(USED, word)] & ~bit : bits[at(USED, word)] | bit;
        if (LinePointer.isNormal(pointer) != ((versions(word) & bit) != 0)) {
            bits[at(VERSIONS, word)] ^= bit;
            bits[at(DEAD, word)] &= ~bit;
            bits[at(SETTLED, word)] &= ~bit;
        }
        if (!LinePointer.isNormal(pointer)) {
            deadPrefixes.clear();
            ownPrefixes.clear();
        }
    }

    private static int at(int set, int word) {
        return SETS * word + set;
    }
}
