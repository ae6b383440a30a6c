package io.tuplock.internal.sql.ast;

import org.jspecify.annotations.Nullable;

/** A statement about the transaction block. */
public sealed interface TransactionControl extends Stmt {
    /** What BEGIN and SET TRANSACTION may choose; null if they do not. The level is as SHOW gives it. */
    record Modes(@Nullable String level, @Nullable Boolean readOnly, int position) {}

    record Begin(boolean spelledStart, Modes modes) implements TransactionControl {}

    record End(boolean commit, boolean chain) implements TransactionControl {}

    record Savepoint(String name) implements TransactionControl {}

    record Release(String name) implements TransactionControl {}

    record RollbackTo(String name) implements TransactionControl {}

    /** SET TRANSACTION, or SET SESSION CHARACTERISTICS for the transactions to come. */
    record SetTransaction(boolean session, Modes modes) implements TransactionControl {}

    record SetConstraints(boolean deferred) implements TransactionControl {}
}
