package io.tuplock.internal.memory;

/**
 * Watches the JVM's own heap, for what piles up there by the user's wish. A heap that is left to fill collects garbage
 * for minutes, and then fails in whichever thread allocates next.
 */
public final class JavaMemory {
    private static final double SHARE_THAT_WARNS = 0.85;

    /** The old generation of the parallel collector is two thirds of the heap. */
    private static final double SHARE_THAT_MAY_LIVE = 0.65;

    private JavaMemory() {}

    /** Cheap until the heap looks full, when it collects the garbage to be sure. */
    public static boolean isNearlyFull() {
        if (usedShare() < SHARE_THAT_WARNS) {
            return false;
        }
        System.gc();
        return usedShare() > SHARE_THAT_MAY_LIVE;
    }

    /** Ends a sentence such as "the rows do not fit in". */
    public static String describe() {
        return "Java's heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                + " MiB; give it more, as with TUPLOCK_JAVA_OPTS=-Xmx4g";
    }

    private static double usedShare() {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
    }
}
