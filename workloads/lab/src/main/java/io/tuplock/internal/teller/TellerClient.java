package io.tuplock.internal.teller;

import io.tuplock.Session;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.model.Isolation;
import io.tuplock.model.Row;
import io.tuplock.model.TuplockException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One client of a {@link TellersTable}. As in pgbench, a transaction is drawn once, and a retry repeats it. */
final class TellerClient implements Client {
    private static final int LARGEST_AMOUNT = 5000;

    private final TellerTransaction shape;
    private final TellersTable bank;
    private final Session session;
    private final Proc proc;
    private final Wire wire;
    private final RandomGenerator random;
    private final IntSupplier keys;
    private final long holdNanos;
    private final boolean sendsBlock;
    private final boolean autocommit;
    private final boolean rowsMayVanish;
    private final Ledger committed;
    private final @Nullable Testimony testimony;
    private final Ledger pending = new Ledger();

    @SuppressWarnings("UnnecessaryLambda") // A method reference would be allocated at each use.
    private final Consumer<Row> noteBalance = row -> deletedBalance = row.getInt(TellersTable.TBALANCE);

    private final Operation[] operations;
    private final int[] tellers;
    private final int[] amounts;
    private boolean rollsBack;
    private int deletedBalance;
    private long retries;
    private int rowsOfThisTry;
    private long rowsFound;
    private boolean measured;

    TellerClient(
            Tellers workload,
            TellersTable bank,
            Session session,
            Wire wire,
            RandomGenerator random,
            Ledger committed,
            @Nullable Testimony testimony) {
        this.bank = bank;
        this.session = session;
        this.wire = wire;
        this.random = random;
        this.committed = committed;
        this.testimony = testimony;
        shape = workload.transaction();
        proc = Internals.backend(session).proc();
        keys = shape.keys().sampler(workload.rows(), random);
        holdNanos = shape.hold().toNanos();
        sendsBlock = shape.sendsBlock();
        autocommit = !sendsBlock && holdNanos == 0 && shape.isolation() == Isolation.READ_COMMITTED;
        rowsMayVanish = shape.mix().has(Operation.DELETE_INSERT);
        operations = new Operation[shape.rows()];
        tellers = new int[shape.rows()];
        amounts = new int[shape.rows()];
    }

    @Override
    public boolean runTransaction() {
        draw();
        for (long tries = 1; ; tries++) {
            try {
                attempt();
                rowsFound += measured ? rowsOfThisTry : 0;
                return true;
            } catch (TuplockException e) {
                if (!e.isRetryable()) {
                    throw e;
                }
                sendBlockCommand();
                session.rollback();
                ended(false);
            }
            if (tries == shape.maxTries() || !wire.mayRetry()) {
                return false;
            }
            retries++;
        }
    }

    private void draw() {
        for (int i = 0; i < operations.length; i++) {
            operations[i] = shape.mix().draw(random);
            tellers[i] = keys.getAsInt();
            amounts[i] = random.nextInt(-LARGEST_AMOUNT, LARGEST_AMOUNT + 1);
        }
        rollsBack = shape.rollbackPercent() > 0 && 100 * random.nextDouble() < shape.rollbackPercent();
    }

    private void attempt() {
        pending.clear();
        rowsOfThisTry = 0;
        if (testimony != null) {
            testimony.witness.begin(shape.isolation());
        }
        if (!autocommit) {
            sendBlockCommand();
            session.begin(shape.isolation());
        }
        for (int i = 0; i < operations.length; i++) {
            wire.roundTrip();
            apply(operations[i], tellers[i], amounts[i]);
        }
        if (!autocommit) {
            if (holdNanos > 0) {
                proc.sleep(WaitEvent.CLIENT_READ, holdNanos);
            }
            sendBlockCommand();
            if (rollsBack) {
                session.rollback();
                ended(false);
                return;
            }
            session.commit();
        }
        committed.add(pending);
        ended(true);
    }

    private void ended(boolean didCommit) {
        if (testimony != null) {
            testimony.witness.end(didCommit);
        }
    }

    private void apply(Operation operation, int teller, int amount) {
        long rows = run(operation, teller, amount);
        // A statement that waited for a row's deleter finds no row: its snapshot is too old to see the new one.
        if (rows == 0 && rowsMayVanish) {
            return;
        }
        if (rows != 1) {
            throw new CheckFailedException(operation.label() + " of teller " + teller + " found " + rows + " rows");
        }
        rowsOfThisTry++;
        if (operation == Operation.DELETE_INSERT) {
            wire.roundTrip();
            insert(teller, deletedBalance + amount);
        }
        if (operation == Operation.UPDATE || operation == Operation.DELETE_INSERT) {
            pending.add(teller, amount);
        }
    }

    private long run(Operation operation, int teller, int amount) {
        if (testimony != null) {
            return testimony.run(operation, teller, amount, noteBalance);
        }
        return operation == Operation.DELETE_INSERT
                ? session.queryUnboxed(bank.statement(operation), noteBalance, teller)
                : session.executeUnboxed(bank.statement(operation), teller, amount);
    }

    private void insert(int teller, int balance) {
        if (testimony != null) {
            testimony.insert(teller, balance);
        } else {
            session.executeUnboxed(bank.insert(), teller, balance);
        }
    }

    private void sendBlockCommand() {
        if (sendsBlock) {
            wire.roundTrip();
        }
    }

    @Override
    public void beginMeasuring() {
        measured = true;
    }

    @Override
    public void addFiguresTo(Map<String, Double> figures) {
        figures.merge(Run.ROWS + "the tellers' statements", (double) rowsFound, Double::sum);
    }

    @Override
    public long retries() {
        return retries;
    }

    @Override
    public Backend backend() {
        return Internals.backend(session);
    }

    @Override
    public void close() {
        session.close();
    }
}
