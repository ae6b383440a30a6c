package io.tuplock.internal.sql.ast;

import java.util.List;

/** A statement about the transaction block. */
public sealed interface TransactionControl extends Stmt {
    /** One thing that BEGIN or SET TRANSACTION chooses, as a setting such as {@code transaction_read_only}. */
    record Mode(String setting, String value, int position) {}

    record Begin(boolean spelledStart, List<Mode> modes) implements TransactionControl {}

    record End(boolean commit, boolean chain) implements TransactionControl {}

    record Savepoint(String name) implements TransactionControl {}

    record Release(String name) implements TransactionControl {}

    record RollbackTo(String name) implements TransactionControl {}

    /** SET TRANSACTION, or SET SESSION CHARACTERISTICS for the transactions to come. */
    record SetTransaction(boolean session, boolean local, List<Mode> modes) implements TransactionControl {}

    record SetConstraints(boolean deferred) implements TransactionControl {}
}
