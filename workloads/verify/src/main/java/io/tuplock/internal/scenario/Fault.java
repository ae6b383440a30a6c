package io.tuplock.internal.scenario;

/** What one run showed to be wrong. */
public record Fault(Kind kind, String evidence) {
    public enum Kind {
        CRASH("internal error"),
        HEAP("unsound heap"),
        LOCK_CONFLICT("conflicting row locks"),
        LOCK_MISSING("row not locked"),
        LEAK("leak"),
        STALL("lost wake-up or undetected deadlock"),
        ENDLESS("no end"),
        WRONG_ROW("wrong row"),
        HISTORY("illegal history"),
        UNREPEATABLE("not the same twice"),
        NOT_UNDER_MASTER("outcome that master lacks");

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
        return kind.label + ": " + evidence;
    }
}
