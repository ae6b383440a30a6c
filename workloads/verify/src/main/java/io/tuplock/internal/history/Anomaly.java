package io.tuplock.internal.history;

/** Something that clients saw and their isolation level forbids. {@code s1#2} is client s1's second transaction. */
public record Anomaly(Kind kind, String evidence) {
    public enum Kind {
        G0("G0 (write cycle)"),
        G1A("G1a (aborted read)"),
        G1B("G1b (intermediate read)"),
        G1C("G1c (circular information flow)"),
        LOST_UPDATE("lost update"),
        G_SINGLE("G-single (read skew at REPEATABLE READ)"),
        BROKEN_LOCK("row changed under a lock"),
        INTERNAL("own write not seen"),
        GARBAGE("version that nobody wrote"),
        VANISHED("row that nobody deleted is missing");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    @Override
    public String toString() {
        return kind.label() + ": " + evidence;
    }
}
