package io.tuplock.internal.page;

/**
 * Brings into the processor's cache what a lookup and a prune are about to read of a page. They would miss the cache at
 * one step after another, with atomic instructions between. Here the reads do not wait for each other, so their misses
 * overlap.
 *
 * <p>It takes no lock and tells no runtime. What it reads may be stale or torn, and decides nothing.
 */
public final class Prefetcher {
    private static final int CACHE_LINE = 64;

    /** Keeps the JIT compiler from dropping the reads. */
    @SuppressWarnings("UnusedVariable")
    private int sink;

    public void prefetch(Buffer buffer, int root) {
        Page page = buffer.page();
        // A page spans up to three of the system's, and the address of each must be translated.
        int sum = page.touch(Page.SIZE / 2) + page.touch(Page.SIZE - 1) + buffer.pinners();
        for (int at = 0; at < Page.offsetOfLine(Page.MAX_LINES) + CACHE_LINE; at += CACHE_LINE) {
            sum += page.touch(at);
        }
        int pointer = page.touch(Page.offsetOfLine(root));
        // Either the root has its tuple, or it is a redirect and its offset is a line.
        sum += touchTuple(page, pointer) + touchTuple(page, page.touch(Page.offsetOfLine(LinePointer.offset(pointer))));
        sum += page.touch(page.upper()) + page.touch(page.upper() - CACHE_LINE / 2);
        LineSummary summary = page.summary();
        for (int word = 0; word < LineSummary.WORDS; word++) {
            long unsettled = summary.versions(word) & ~summary.settled(word);
            sum += touchTuple(page, page.touch(Page.offsetOfLine(LineSummary.firstLine(word, unsettled))));
        }
        sink = sum;
    }

    private static int touchTuple(Page page, int pointer) {
        return page.touch(pointer) + page.touch(pointer + CACHE_LINE / 2);
    }
}
