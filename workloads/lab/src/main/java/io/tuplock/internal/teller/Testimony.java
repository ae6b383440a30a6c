package io.tuplock.internal.teller;

import io.tuplock.Session;
import io.tuplock.model.Row;
import java.util.function.Consumer;

/** Runs a client's statements so that they stamp and return versions, and tells its {@link Witness} of each. */
final class Testimony {
    final Witness witness;

    private final TellersTable bank;
    private final Session session;
    private long lastStamp;
    private long version;
    private long replaced;

    Testimony(TellersTable bank, Session session, int clientId, Witness witness) {
        this.bank = bank;
        this.session = session;
        this.witness = witness;
        // Room for a million million writes, in numbers that read as the client and its count.
        lastStamp = (clientId + 1) * 1_000_000_000_000L;
    }

    /** Returns the number of rows, each of which {@code results} sees too. */
    long run(Operation operation, int teller, int amount, Consumer<Row> results) {
        long rows = session.queryUnboxed(
                bank.statement(operation), results.andThen(this::note), teller, amount, ++lastStamp);
        if (rows == 0) {
            witness.missing(teller);
            return 0;
        }
        switch (operation) {
            case UPDATE -> witness.update(teller, replaced, version);
            case DELETE_INSERT -> witness.delete(teller, version);
            case SELECT -> witness.read(teller, version);
            default -> witness.lock(teller, version, operation.lockMode());
        }
        return rows;
    }

    void insert(int teller, int balance) {
        session.executeUnboxed(bank.insert(), teller, balance, ++lastStamp);
        witness.insert(teller, lastStamp);
    }

    private void note(Row row) {
        version = row.getLong(TellersTable.VERSION);
        replaced = row.getLong(TellersTable.REPLACED);
    }
}
