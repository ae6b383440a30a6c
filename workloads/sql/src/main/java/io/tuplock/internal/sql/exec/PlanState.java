package io.tuplock.internal.sql.exec;

import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.sql.catalog.Catalog;
import io.tuplock.internal.sql.catalog.CatalogObject;
import io.tuplock.internal.sql.client.PlanChooser;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.expr.StatementParameters;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.table.HeapSession;
import io.tuplock.internal.xact.Snapshot;
import io.tuplock.model.LockMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the nodes of one plan share: the catalog that it was made from, its locks, and the current execution. */
public final class PlanState {
    private record TableLock(int oid, LockMode mode) {}

    final List<ExecutorRun.Participant> participants = new ArrayList<>();
    final OrderWatch.Doubts doubts;

    /** How many rechecks have begun. */
    long rechecks;

    /** Whether what is being evaluated is part of the plan that PostgreSQL runs for a recheck. */
    boolean inRecheck;

    /** Whether the plan has a {@link RerunNode}. */
    boolean rerunsInRecheck;

    /** Whether a recheck is collecting rows that it will then put in an order of its own. */
    boolean regroupsInRecheck;

    private final PlanChooser chooser;
    private final CallContext session;
    private final Catalog catalog;
    private final StatementParameters parameters;
    private final List<TableLock> locks = new ArrayList<>();
    private final List<TableScanNode> scans = new ArrayList<>();
    private final List<TableParts> partitionedScans = new ArrayList<>();
    private final TriggerQueue ownQueue = new TriggerQueue();
    private TriggerQueue queue = ownQueue;
    private final Map<FromRow, ExprText.Names> names;
    private final Supplier<String> failure = this::describeFailure;
    private @Nullable Expr failed;
    private @Nullable String write;

    private @Nullable Snapshot snapshot;
    private @Nullable Snapshot crosscheck;

    public PlanState(
            CallContext session,
            Catalog catalog,
            StatementParameters parameters,
            Map<FromRow, ExprText.Names> names,
            PlanChooser chooser,
            OrderWatch.Doubts doubts) {
        this.doubts = doubts;
        this.chooser = chooser;
        this.names = names;
        this.session = session;
        this.catalog = catalog;
        this.parameters = parameters;
    }

    public CallContext session() {
        return session;
    }

    public Catalog catalog() {
        return catalog;
    }

    public StatementParameters parameters() {
        return parameters;
    }

    /** Notes a lock that every execution needs. */
    public void requireLock(CatalogObject table, LockMode mode) {
        locks.add(new TableLock(table.oid(), mode));
    }

    /** Whether the statement names a table. */
    public boolean names(int oid) {
        return locks.stream().anyMatch(lock -> lock.oid == oid);
    }

    public List<Integer> lockedOids() {
        return locks.stream().map(TableLock::oid).toList();
    }

    /** Notes that the plan writes or locks rows, under the name that a read-only transaction refuses it by. */
    public void noteWrite(@Nullable String command) {
        write = command;
    }

    public @Nullable String write() {
        return write;
    }

    void addScan(TableScanNode scan) {
        scans.add(scan);
    }

    void addParts(TableParts parts) {
        partitionedScans.add(parts);
    }

    public List<String> accessPaths() {
        return scans.stream().map(TableScanNode::describe).toList();
    }

    /** Takes the table locks for the bound parameters. Returns false if the catalog has changed, even while it waited. */
    public boolean lockTables(boolean pruneFirst) {
        for (int i = 0; i < locks.size() && isCurrent(); i++) {
            lock(locks.get(i).oid, locks.get(i).mode);
        }
        for (int i = 0; i < partitionedScans.size() && isCurrent(); i++) {
            partitionedScans.get(i).lock(pruneFirst);
        }
        return isCurrent();
    }

    public boolean isCurrent() {
        return session.catalog().current() == catalog;
    }

    /** Begins an execution. A row that {@code crosscheck} does not see may not be changed. */
    public void start(Snapshot snapshot, @Nullable Snapshot crosscheck) {
        this.snapshot = snapshot;
        this.crosscheck = crosscheck;
        inRecheck = false;
        queue = ownQueue;
        queue.clear();
    }

    /** Makes the execution that has begun part of another statement, as a foreign key's action is. */
    public void join(TriggerQueue outer) {
        queue = outer;
    }

    public TriggerQueue queue() {
        return queue;
    }

    List<AfterEvent> events() {
        return queue.events();
    }

    void lock(int oid, LockMode mode) {
        session.backend().lockTable(oid, mode, true);
    }

    /** Picks one of the ways in which PostgreSQL might go on from here, which lock differently. The first is the likeliest. */
    int choose(int ways) {
        return chooser.choose(ways, true);
    }

    void noteWrongPruning() {
        chooser.recheckNeedsPrunedPartition();
    }

    /** For a recheck that keeps these rows without asking their scans. */
    void notePartitionsOf(FromRows rows) {
        for (TableParts parts : partitionedScans) {
            if (rows.contains(parts.row) && !parts.row.isNull()) {
                parts.noteNeeded(parts.row.origin().tableOid());
            }
        }
    }

    void forgetPruningOutside(FromRows rows) {
        partitionedScans.stream().filter(parts -> !rows.contains(parts.row)).forEach(TableParts::forgetPruning);
    }

    /** Accounts for the executor's own work. */
    void charge(Step step, int times) {
        if (times > 0) {
            heap().proc().charge(step, times);
        }
    }

    /** Whether all the conditions hold in a recheck. The first that does not is reported, for a trace to name. */
    boolean passesRecheck(List<? extends Expr> conditions) {
        for (int i = 0; i < conditions.size(); i++) {
            if (!conditions.get(i).holds()) {
                failed = conditions.get(i);
                session.backend().witness().failedCondition(failure);
                return false;
            }
        }
        return true;
    }

    private String describeFailure() {
        return new ExprText(names).withValues(Objects.requireNonNull(failed));
    }

    HeapSession heap() {
        return session.backend().heap();
    }

    Snapshot snapshot() {
        return Objects.requireNonNull(snapshot);
    }

    @Nullable
    Snapshot crosscheck() {
        return crosscheck;
    }
}
