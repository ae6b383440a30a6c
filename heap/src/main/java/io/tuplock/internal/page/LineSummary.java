package io.tuplock.internal.page;

/**
 * Which lines of a page hold a version, and which of those a scan still has to look at.
 *
 * <p>PostgreSQL has no such thing. Between prunes, most of a busy page is versions that nobody can see any more, and
 * every scan would find that out again. Skipping them changes no result and no hint, and they are charged all the same.
 */
public final class LineSummary {
    /** Line n is bit n % 64 of word n / 64. */
    public static final int WORDS = Page.MAX_LINES / Long.SIZE + 1;

    /** The candidates, then the versions. */
    private final long[] bits = new long[2 * WORDS];

    private int versions;

    LineSummary() {}

    public int versions() {
        return versions;
    }

    /** The lines whose versions somebody may see. */
    public long candidates(int word) {
        return bits[word];
    }

    /**
     * Notes that no snapshot can see a version, now or later. A shared page lock is enough: as with hint bits, a race
     * between readers only loses a note.
     */
    public void noteDead(int line) {
        bits[line / Long.SIZE] &= ~(1L << line);
    }

    void set(int line, boolean holdsVersion) {
        int word = line / Long.SIZE;
        long bit = 1L << line;
        if (holdsVersion != ((bits[WORDS + word] & bit) != 0)) {
            bits[WORDS + word] ^= bit;
            bits[word] = holdsVersion ? bits[word] | bit : bits[word] & ~bit;
            versions += holdsVersion ? 1 : -1;
        }
    }
}
