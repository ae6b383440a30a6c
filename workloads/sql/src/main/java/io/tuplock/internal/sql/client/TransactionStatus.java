package io.tuplock.internal.sql.client;

/** Where a session stands, as ReadyForQuery reports it. */
public enum TransactionStatus {
    IDLE('I'),
    IN_BLOCK('T'),
    /** In a block in which a statement failed. */
    FAILED('E');

    private final char code;

    TransactionStatus(char code) {
        this.code = code;
    }

    public char code() {
        return code;
    }
}
