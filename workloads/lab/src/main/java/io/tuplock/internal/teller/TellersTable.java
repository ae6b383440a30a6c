package io.tuplock.internal.teller;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Row;
import io.tuplock.model.RowWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** One run's tellers table, as {@code pgbench -i} makes it, with the statements on it and its audit. */
final class TellersTable implements Workload.Loaded {
    static final int TID = 0;
    static final int BID = 1;
    static final int TBALANCE = 2;
    /** With witnesses, two more columns: the row's version number, and the one that it replaced. */
    static final int VERSION = 4;

    static final int REPLACED = 5;

    private static final int TELLERS_PER_BRANCH = 10;

    private final Tellers workload;
    private final Database database;
    private final Proc setUp;
    private final @Nullable IntFunction<Witness> witnesses;
    private final Table table;
    private final Statement insert;
    private final Map<Operation, Statement> statements = new EnumMap<>(Operation.class);
    private final List<Ledger> ledgers = new ArrayList<>();
    private @Nullable RandomGenerator commonDraws;

    TellersTable(Tellers workload, Engine engine, Proc setUp, @Nullable IntFunction<Witness> witnesses) {
        this.workload = workload;
        this.setUp = setUp;
        database = Internals.database(engine);
        this.witnesses = witnesses;
        table = database.createTable("pgbench_tellers", workload.fillfactor(), columns());
        insert = table.insert(this::writeNew);
        for (Operation operation : Operation.values()) {
            Statement all = onEveryRow(operation);
            statements.put(
                    operation,
                    workload.indexed() ? all.byKey() : all.where((row, args) -> row.getInt(TID) == args.getInt(0)));
        }
        fill();
    }

    private Column[] columns() {
        Column tid = workload.indexed()
                ? Column.int4("tid").primaryKey()
                : Column.int4("tid").notNull();
        List<Column> columns = new ArrayList<>(
                List.of(tid, Column.int4("bid"), Column.int4("tbalance"), Column.character("filler", 84)));
        if (witnesses != null) {
            columns.addAll(List.of(Column.int8("version"), Column.int8("replaced")));
        }
        return columns.toArray(Column[]::new);
    }

    private void writeNew(RowWriter row, Row args) {
        row.setInt(TID, args.getInt(0))
                .setInt(BID, (args.getInt(0) - 1) / TELLERS_PER_BRANCH + 1)
                .setInt(TBALANCE, args.getInt(1));
        if (witnesses != null) {
            row.setLong(VERSION, args.getLong(2)).setLong(REPLACED, 0);
        }
    }

    private void writeUpdate(Row old, RowWriter row, Row args) {
        row.setInt(TBALANCE, old.getInt(TBALANCE) + args.getInt(1));
        if (witnesses != null) {
            row.setLong(VERSION, args.getLong(2)).setLong(REPLACED, old.getLong(VERSION));
        }
    }

    private Statement onEveryRow(Operation operation) {
        return switch (operation) {
            case UPDATE -> table.update(this::writeUpdate);
            case DELETE_INSERT -> table.delete();
            case SELECT -> table.select();
            default -> table.select().lock(operation.lockMode());
        };
    }

    private void fill() {
        try (Session session = Internals.openSession(database, setUp)) {
            session.begin();
            for (int teller = 1; teller <= workload.rows(); teller++) {
                session.executeUnboxed(insert, teller, 0, 0);
            }
            session.commit();
            session.vacuum(table);
        }
    }

    /** Its arguments are the teller and, for an update, the amount and, with witnesses, the new version. */
    Statement statement(Operation operation) {
        return Objects.requireNonNull(statements.get(operation));
    }

    /** Its arguments are the teller, the balance and, with witnesses, the version. */
    Statement insert() {
        return insert;
    }

    @Override
    public Client connect(int clientId, Proc proc, Wire wire) {
        Ledger ledger = new Ledger();
        ledgers.add(ledger);
        Session session = Internals.openSession(database, proc);
        Testimony testimony =
                witnesses == null ? null : new Testimony(this, session, clientId, witnesses.apply(clientId));
        RandomGenerator random = commonDraws == null ? proc.random() : commonDraws;
        return new TellerClient(workload, this, session, wire, random, ledger, testimony);
    }

    @Override
    public void drawTogether(long seed) {
        commonDraws = new SplittableRandom(seed);
    }

    @Override
    public void check() {
        Ledger committed = new Ledger();
        ledgers.forEach(committed::add);
        Ledger found = new Ledger();
        BitSet tellers = new BitSet(workload.rows() + 1);
        long rows;
        try (Session session = Internals.openSession(database, setUp)) {
            rows = session.query(table.select(), row -> {
                tellers.set(row.getInt(TID));
                found.add(row.getInt(TID), row.getInt(TBALANCE));
            });
        }
        if (rows != workload.rows() || tellers.cardinality() != rows) {
            throw new CheckFailedException("there should be one row for each of " + workload.rows()
                    + " tellers, but there are " + rows + " rows for " + tellers.cardinality());
        }
        if (!found.agreesWith(committed)) {
            throw new CheckFailedException("the balances are not what the clients committed: they add up to "
                    + found.total() + ", and the committed amounts to " + committed.total());
        }
    }
}
