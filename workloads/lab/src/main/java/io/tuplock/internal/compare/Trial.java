package io.tuplock.internal.compare;

import java.util.List;

/**
 * Arms that go through their rounds together.
 *
 * @param title for the line of progress
 * @param baseline an index into the arms, or {@link #UNCOMPARED}
 */
public record Trial(String title, List<Arm> arms, int baseline, Effort effort, Tables tables) {
    /** Each arm is reported by itself. */
    public static final int UNCOMPARED = -1;

    /** Whether arms that differ only in their variant take turns on one table, and {@link TurnTaker}s on the machine. */
    public enum Tables {
        OWN,
        SHARED,
        /** Shared, unless a variant is seen to change the table's size. */
        AUTO
    }

    public int fitting(int runs) {
        return arms.stream().mapToInt(arm -> arm.fitting(runs)).min().orElseThrow();
    }
}
