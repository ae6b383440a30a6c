package io.tuplock.internal.compare;

/** Hears how a comparison gets on, on the thread that called it. */
public interface Progress {
    Progress NONE = new Progress() {};

    /** So many runs of one kind are about to be made. */
    default void begin(String what, int runs) {}

    /** The runs since {@link #begin} are now expected to come to so many. */
    default void expect(int runs) {}

    default void runEnded() {}
}
