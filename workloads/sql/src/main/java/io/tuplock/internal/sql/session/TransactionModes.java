package io.tuplock.internal.sql.session;

import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.undo.TransactionLog;
import io.tuplock.internal.xact.Transaction;
import io.tuplock.model.Isolation;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import org.jspecify.annotations.Nullable;

/** The three settings that belong to a transaction: its isolation level, whether it may write, and DEFERRABLE. */
final class TransactionModes {
    static final String ISOLATION = "transaction_isolation";
    static final String READ_ONLY = "transaction_read_only";
    static final String DEFERRABLE = "transaction_deferrable";

    /** The level is as SHOW gives it. DEFERRABLE matters only to SERIALIZABLE, and is merely kept. */
    record Modes(String level, boolean readOnly, boolean deferrable) {}

    private final TransactionBlock block;
    private final Transaction transaction;
    private final boolean serializableAsRepeatableRead;
    private final TransactionLog<Modes> earlier;

    private Modes defaults = new Modes("read committed", false, false);
    private Modes current = defaults;
    private boolean queried;

    TransactionModes(TransactionBlock block, Transaction transaction, boolean serializableAsRepeatableRead) {
        this.block = block;
        this.transaction = transaction;
        this.serializableAsRepeatableRead = serializableAsRepeatableRead;
        earlier = new TransactionLog<>(transaction::level);
    }

    Modes current() {
        return block.state() == TransactionBlock.State.IDLE ? defaults : current;
    }

    void begin(Modes modes) {
        current = modes;
        queried = false;
        block.begin(isolation(modes.level, 0));
    }

    /** A statement has been analysed, which in PostgreSQL takes a snapshot. Most changes of mode now come too late. */
    void noteQuery() {
        queried = true;
    }

    void readDefaults(Settings settings) {
        defaults = new Modes(
                settings.get("default_" + ISOLATION),
                settings.isOn("default_" + READ_ONLY),
                settings.isOn("default_" + DEFERRABLE));
    }

    /** The setting's value; null if it is not one of these. */
    @Nullable
    String get(String name) {
        return switch (name) {
            case ISOLATION -> current().level;
            case READ_ONLY -> current().readOnly ? "on" : "off";
            case DEFERRABLE -> current().deferrable ? "on" : "off";
            default -> null;
        };
    }

    /** Takes a value as SHOW would give it. */
    void set(String name, String value, int position) {
        Modes next = switch (name) {
            case ISOLATION -> new Modes(value, current.readOnly, current.deferrable);
            case READ_ONLY -> new Modes(current.level, value.equals("on"), current.deferrable);
            default -> new Modes(current.level, current.readOnly, value.equals("on"));
        };
        if (!next.level.equals(current.level)) {
            requireFresh("SET TRANSACTION ISOLATION LEVEL");
            block.setIsolation(isolation(next.level, position));
        } else if (current.readOnly && !next.readOnly) {
            if (transaction.level() > 0) {
                throw tooLate("cannot set transaction read-write mode inside a read-only transaction");
            } else if (queried) {
                throw tooLate("transaction read-write mode must be set before any query");
            }
        } else if (name.equals(DEFERRABLE)) {
            requireFresh("SET TRANSACTION [NOT] DEFERRABLE");
        }
        earlier.add(current);
        current = next;
    }

    /** A subtransaction's READ ONLY ends with it, even if it commits. */
    void ended(int level, boolean committed) {
        if (!earlier.isEmpty()) {
            earlier.ended(level, committed && level == 0, before -> current = before);
        }
    }

    Isolation isolation(String level, int position) {
        if (level.equals("serializable") && !serializableAsRepeatableRead) {
            TuplockException refusal = ErrorFields.withHint(
                    Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "isolation level SERIALIZABLE is not supported"),
                    "--serializable-as-repeatable-read runs it as REPEATABLE READ.");
            throw position == 0 ? refusal : Errors.placed(refusal, position);
        }
        return level.startsWith("read") ? Isolation.READ_COMMITTED : Isolation.REPEATABLE_READ;
    }

    private void requireFresh(String command) {
        if (queried) {
            throw tooLate(command + " must be called before any query");
        } else if (transaction.level() > 0) {
            throw tooLate(command + " must not be called in a subtransaction");
        }
    }

    private static TuplockException tooLate(String message) {
        return new TuplockException(SqlState.ACTIVE_SQL_TRANSACTION, message);
    }
}
