package io.tuplock.internal.judge;

/** What one run showed to be wrong. */
public record Fault(Kind kind, String evidence) {
    public enum Kind {
        CRASH("internal error"),
        HEAP("unsound heap"),
        LOCK_CONFLICT("conflicting row locks"),
        LOCK_MISSING("row not locked"),
        LOCK_TOO_STRONG("row locked too strongly"),
        NEEDLESS_WAIT("wait without a reason"),
        OUT_OF_TURN("served out of turn"),
        WRONG_ERROR("error without a reason"),
        LOST_UPDATE("lost update"),
        LEAK("leak"),
        STALL("lost wake-up or undetected deadlock"),
        ENDLESS("no end"),
        NOT_DURABLE("answered before the flush"),
        WRONG_ROW("wrong row"),
        WRONG_READ("wrong read"),
        HISTORY("illegal history"),
        UNREPEATABLE("not the same twice"),
        NOT_UNDER_MASTER("outcome that master lacks"),
        ERROR_FOUND("error"),
        CHECK_BROKEN("broken check");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Whether it answers a user's question, and so is no fault of the variant's. */
        public boolean isAnswer() {
            return this == ERROR_FOUND || this == CHECK_BROKEN;
        }

        public String label() {
            return label;
        }
    }

    /** As a command prints it. */
    public String headline() {
        return (kind.isAnswer() ? "FOUND: " : "FAULT: ") + this;
    }

    @Override
    public String toString() {
        return kind.label + ": " + evidence;
    }
}
