package io.tuplock.internal.trace;

/**
 * Something that one session did.
 *
 * @param call the call that it happened in, which tells one page lock from another when two traces are aligned
 */
public record Event(int session, Kind kind, String text, String call) {
    public enum Kind {
        /** A step is sent. */
        STEP,
        /** A step that was asleep goes on. */
        RESUME,
        CALL,
        PAGE_LOCK,
        /** A request for a lock, which may be granted at once. */
        REQUEST,
        SLEEP,
        HEADER,
        /** A recheck has failed. */
        DROP,
        /** A step's command tag or error. */
        END;

        public boolean isHeading() {
            return this == STEP || this == RESUME;
        }

        /** 0 for a heading, 1 for what a step does, 2 for what happens in a call. */
        public int depth() {
            return isHeading() ? 0 : this == CALL || this == END ? 1 : 2;
        }
    }
}
