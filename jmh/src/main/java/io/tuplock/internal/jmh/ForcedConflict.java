package io.tuplock.internal.jmh;

import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.executor.ModifyTable;
import io.tuplock.internal.executor.RowPlan;
import io.tuplock.internal.jmh.bank.TuplockBank;
import io.tuplock.internal.measure.WarmUp;
import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.SeqScan;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.tuple.TupleBuilder;
import io.tuplock.internal.tuple.TupleFilter;
import io.tuplock.model.LockMode;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The update of one row that rivals have updated and committed since the snapshot, on one thread, so that nobody waits.
 *
 * <p>An operation is the scan's step to the row and the executor's work on it, with fresh recheck state, as a statement
 * of its own would have. The vacuum, the rivals and the commit happen outside the clock, for a whole table at a time. That
 * makes an invocation last the millisecond that JMH asks for.
 */
@Fork(value = 5, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 4, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 20, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH runs the set-up methods first.
public class ForcedConflict implements RowPlan {
    /** The most rivals whose versions all fit on the row's page at the lowest fillfactor. */
    public static final int LONGEST_CHAIN = 6;

    private static final int ROWS = 8192;
    private static final int BALANCE = 2;
    /** How full all the versions leave a page, in percent, so that every update is HOT. */
    private static final int FULLEST = 80;

    /** The versions that the update has to follow. With none there is no conflict. */
    @Param("1")
    public int rivals;

    private TuplockBank bank;
    private Relation relation;
    private Session rival;
    private Statement rivalUpdate;
    private Session session;
    private Backend backend;
    private SeqScan scan;
    private ModifyTable modifyTable;
    private long batches;

    @Setup
    public void load(VariantParam variant) throws Exception {
        if (rivals < 0 || rivals > LONGEST_CHAIN) {
            throw new IllegalArgumentException("rivals must be from 0 to " + LONGEST_CHAIN + ", not " + rivals);
        }
        bank = new TuplockBank(variant.create(), ROWS, false, FULLEST / (rivals + 2));
        relation = Internals.relation(bank.table());
        rival = bank.database().openSession();
        rivalUpdate = bank.table().update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + 1));
        session = bank.database().openSession();
        backend = Internals.backend(session);
        scan = new SeqScan(backend.heap());
        modifyTable = new ModifyTable(backend, new TupleBuilder(PageBuffer::offHeap));
        WarmUp.run(List.of(() -> {
            beOvertaken();
            update();
            commit();
        }));
        Work.watch(List.of(session));
    }

    @Setup(Level.Invocation)
    public void beOvertaken() {
        rival.vacuum(bank.table());
        session.begin();
        backend.startStatement();
        backend.lockTable(relation.id(), LockMode.ROW_EXCLUSIVE, true);
        backend.heap().transaction().currentXid();
        scan.open(relation, backend.snapshot(), TupleFilter.ALL);
        for (int i = 0; i < rivals; i++) {
            rival.execute(rivalUpdate);
        }
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public void update() {
        for (int row = 0; row < ROWS; row++) {
            updateNextRow();
        }
    }

    /** Compiled by itself, so that JMH's loop calls the very code that the warm-up has made. */
    @CompilerControl(CompilerControl.Mode.DONT_INLINE)
    private void updateNextRow() {
        scan.next();
        modifyTable.begin(this);
        modifyTable.update(relation, scan.tuple());
        modifyTable.end();
    }

    @TearDown(Level.Invocation)
    public void commit() {
        scan.close();
        backend.endStatement();
        session.commit();
        batches++;
    }

    @TearDown
    public void check() throws Exception {
        bank.checkAndClose((rivals + 1L) * ROWS * batches);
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
