package io.tuplock.internal.lmgr;

import io.tuplock.model.LockMode;
import java.util.Arrays;

/** Sets of lock modes, as bit masks. */
final class Modes {
    static final int COUNT = LockMode.values().length;

    private static final LockMode[] ALL = LockMode.values();
    private static final int[] CONFLICTS = Arrays.stream(ALL)
            .mapToInt(mode -> Arrays.stream(ALL)
                    .filter(mode::conflictsWith)
                    .mapToInt(Modes::bit)
                    .sum())
            .toArray();

    private Modes() {}

    static int bit(LockMode mode) {
        return 1 << mode.ordinal();
    }

    /** The weakest mode in a set that is not empty. Loops drop it with {@code set &= set - 1}. */
    static LockMode first(int set) {
        return ALL[Integer.numberOfTrailingZeros(set)];
    }

    static int conflictsOf(LockMode mode) {
        return CONFLICTS[mode.ordinal()];
    }

    static boolean conflict(LockMode mode, int set) {
        return (conflictsOf(mode) & set) != 0;
    }
}
