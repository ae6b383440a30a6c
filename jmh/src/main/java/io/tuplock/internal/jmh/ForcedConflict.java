package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.jmh.bank.TuplockBank;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.LockMode;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The update of one row that a rival has updated and committed since the scan, on one thread, so that nobody sleeps.
 *
 * <p>Only the executor's work on that row is timed, from the first fetch to the second heap_update. The scan, the rival
 * and the commit happen outside the clock, for a page of rows at a time, which keeps the timer's own cost small. Each
 * row gets fresh recheck state, as a statement of its own would.
 */
@Fork(4)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class ForcedConflict implements RowPlan {
    /** Three versions of each fill a page enough for the next scan to prune it, so every update is HOT. */
    private static final int ROWS = 60;

    private static final int BALANCE = 2;

    private final HeapTuple[] scanned = new HeapTuple[ROWS];
    private TuplockBank bank;
    private Relation relation;
    private Session rival;
    private Statement rivalUpdate;
    private Session session;
    private Backend backend;
    private SeqScan scan;
    private ModifyTable modifyTable;
    private long rounds;

    @Setup
    public void load(VariantParam variant) {
        bank = new TuplockBank(variant.create(), ROWS, false);
        relation = Internals.relation(bank.table());
        rival = bank.database().openSession();
        rivalUpdate = bank.table().update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + 1));
        session = bank.database().openSession();
        backend = Internals.backend(session);
        scan = new SeqScan(backend.heap());
        modifyTable = new ModifyTable(backend);
        Arrays.setAll(scanned, row -> new HeapTuple());
    }

    @Setup(Level.Invocation)
    public void scanAndBeOvertaken() {
        session.begin();
        backend.startStatement();
        backend.lockTable(relation.id(), LockMode.ROW_EXCLUSIVE, true);
        backend.heap().transaction().currentXid();
        scan.open(relation, backend.snapshot(), TupleFilter.ALL);
        // The scan stops on its last row, and so keeps the page pinned.
        for (HeapTuple row : scanned) {
            scan.next();
            row.wrap(scan.tuple());
        }
        rival.execute(rivalUpdate);
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public void update(Work work) {
        work.watch(session);
        for (HeapTuple row : scanned) {
            modifyTable.begin(this);
            modifyTable.update(relation, row);
            modifyTable.end();
        }
    }

    @TearDown(Level.Invocation)
    public void commit() {
        scan.close();
        backend.endStatement();
        session.commit();
        rounds++;
    }

    @TearDown
    public void check() {
        long total = bank.totalBalance();
        int pages = bank.table().pageCount();
        bank.close();
        if (total != 2 * ROWS * rounds || pages != 1) {
            throw new IllegalStateException(rounds + " rounds left a total of " + total + " on " + pages + " pages");
        }
    }

    @Override
    public boolean test(HeapTuple row) {
        return row.getInt(BALANCE) > 0;
    }

    @Override
    public void assign(HeapTuple old, TupleBuilder row) {
        row.setFixed(BALANCE, old.getInt(BALANCE) + 1L);
    }

    @Override
    public void checkConstraints(HeapTuple row) {}
}
