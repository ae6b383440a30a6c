package io.tuplock.internal.xact;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.Step;
import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.internal.wal.WriteAheadLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Xids, snapshots and the horizon, without any table. */
class TransactionsTest {
    private final Notes notes = new Notes();
    private final LogicalRuntime runtime = notes.newRuntime();

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 1 << 20, () -> "");

    private final ProcArray procArray = new ProcArray(runtime, memory, 100);
    private final List<String> assigned = new ArrayList<>();
    private final Transaction alice = connect("alice");
    private final Transaction bob = connect("bob");
    private final Snapshot snapshot = new Snapshot();

    @Test
    void aSavepointGetsItsXidAfterItsParents() {
        alice.beginSubtransaction();
        alice.beginSubtransaction();
        assertThat(alice.topXid()).isEqualTo(Xid.NONE);

        assertThat(alice.currentXid()).isEqualTo(102);
        assertThat(assigned).containsExactly("100 at 0", "101 at 1", "102 at 2");
        assertThat(bob.runningTopXid(102)).isEqualTo(100);
        assertThat(bob.runningTopXid(101)).isEqualTo(100);
    }

    @Test
    void aSubtransactionSharesItsParentsFateUnlessItAbortedFirst() {
        for (int n = 1; n <= 9; n++) {
            alice.beginSubtransaction();
            alice.currentXid();
            if (n % 3 == 0) {
                alice.abortSubtransaction();
            } else {
                alice.commitSubtransaction();
            }
        }
        List<Integer> kept = List.of(100, 101, 102, 104, 105, 107, 108);

        assertThat(IntStream.range(99, 111).filter(alice::isMine)).isEqualTo(kept);
        assertThat(IntStream.range(100, 110).filter(bob::didAbort)).containsExactly(103, 106, 109);
        alice.end(true);
        assertThat(IntStream.range(100, 110).filter(bob::didCommit)).isEqualTo(kept);
    }

    @Test
    void aSnapshotListsEveryoneWhoRunsBelowTheLatestToEnd() {
        List<Transaction> others =
                IntStream.range(0, 20).mapToObj(n -> connect("other")).toList();
        others.forEach(Transaction::currentXid);
        IntStream.of(0, 7, 17).forEach(n -> others.get(n).end(n != 7));
        alice.takeSnapshot(snapshot);

        assertThat(List.of(snapshot.xmin(), snapshot.xmax())).containsExactly(101, 118);
        assertThat(IntStream.range(99, 125).filter(xid -> !snapshot.isConcurrent(xid)))
                .containsExactly(99, 100, 107, 117);
    }

    @Test
    void theHorizonIsHeldBackByARunningXidOrASnapshotUntilItGoes() {
        Transaction reader = connect("reader");
        bob.currentXid();
        reader.takeSnapshot(snapshot);
        commitOne(alice);
        assertThat(alice.horizon().update()).isEqualTo(100);
        bob.end(true);
        assertThat(alice.horizon().update()).isEqualTo(100);
        reader.end(true);

        assertThat(alice.horizon().update()).isEqualTo(102);
    }

    @Test
    void theHorizonIsComputedAgainOnlyAfterASnapshotWithANewXmin() {
        Transaction reader = connect("reader");
        reader.takeSnapshot(new Snapshot());
        commitOne(bob);
        alice.takeSnapshot(snapshot);
        assertThat(alice.horizon().isRemovable(100)).isFalse();
        reader.end(true);
        assertThat(alice.horizon().isRemovable(100)).isFalse();
        commitOne(bob);
        alice.releaseSnapshots();
        alice.takeSnapshot(snapshot);

        assertThat(alice.horizon().isRemovable(102)).isFalse();
        assertThat(alice.horizon().isKnownRemovable(100)).isFalse();
        assertThat(alice.horizon().isRemovable(100)).isTrue();
        assertThat(alice.horizon().isKnownRemovable(101)).isTrue();
        assertThat(alice.horizon().isKnownRemovable(102)).isFalse();
    }

    @Test
    void theCommandIdRisesOnlyAfterACommandThatUsedIt() {
        alice.incrementCommandCounter();
        assertThat(alice.useCommandId()).isZero();
        alice.incrementCommandCounter();
        alice.incrementCommandCounter();

        assertThat(alice.useCommandId()).isOne();
    }

    @Test
    void comboIdsCountFromZeroInEachTransaction() {
        ComboCids ids = alice.comboCids();
        assertThat(List.of(ids.idOf(1, 2), ids.idOf(2, 2), ids.idOf(1, 2), ids.idOf(3, 7)))
                .containsExactly(0, 1, 0, 2);
        assertThat(List.of(ids.cmin(2), ids.cmax(2))).containsExactly(3, 7);
        alice.end(true);

        assertThat(List.of(ids.idOf(3, 7), ids.idOf(1, 2))).containsExactly(0, 1);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1500, 100", "200000, 10000"})
    void onlyATransactionThatIsFarBehindIsBlamedForHoldingVacuumBack(int earlier, int blamelessAge) {
        connect("gone").close();
        IntStream.range(0, earlier).forEach(n -> commitOne(alice));
        bob.currentXid();
        IntStream.range(1, blamelessAge).forEach(n -> commitOne(alice));
        assertThat(procArray.describeOldestHolder()).isEmpty();
        commitOne(alice);

        assertThat(procArray.describeOldestHolder())
                .isEqualTo("; the open transaction of bob has held back vacuum for %d transactions", blamelessAge + 1);
    }

    @Test
    void aBackendThatKeepsMeetingUndecidedVersionsLearnsTheHorizonWithItsNextSnapshot() {
        commitOne(bob);
        for (int version = 0; version < 3; version++) {
            alice.takeSnapshot(snapshot);
            assertThat(alice.horizon().isKnownRemovable(100)).isFalse();
        }
        alice.takeSnapshot(snapshot);

        assertThat(alice.horizon().isKnownRemovable(100)).isTrue();
    }

    @Test
    void onlyAnXidThatMayStillRunCostsALookAtEveryBackend() {
        notes.charges.clear();
        Transaction carol = connect("carol");
        assertThat(notes.charges.get(Step.SNAPSHOT_PER_TRANSACTION))
                .as("its first horizon")
                .isEqualTo(3);
        commitOne(alice);
        bob.currentXid();
        notes.charges.clear();
        carol.takeSnapshot(snapshot);

        assertThat(List.of(carol.isRunning(100), carol.isRunning(101))).containsExactly(false, true);
        assertThat(carol.horizon().isRemovable(99)).isTrue();
        assertThat(carol.horizon().isRemovable(101)).isFalse();
        assertThat(notes.charges.get(Step.SNAPSHOT_PER_TRANSACTION))
                .as("its snapshot, but no search for the newest xid")
                .isEqualTo(3);
        assertThat(procArray.peekNextXid()).isEqualTo(102);
    }

    @Test
    void aSnapshotStillListsThoseWhoBeganLongBeforeTheLatestToEnd() {
        IntStream.range(0, 12).forEach(n -> connect("old").currentXid());
        for (int round = 0; round < 200; round++) {
            commitOne(bob);
            alice.takeSnapshot(snapshot);

            assertThat(IntStream.range(99, snapshot.xmax()).filter(snapshot::isConcurrent))
                    .isEqualTo(IntStream.range(100, 112).boxed().toList());
        }
    }

    @Test
    void theOldestHeldSnapshotHoldsBackTheHorizonBetweenStatements() {
        bob.currentXid();
        Snapshot first = holdOne(alice);
        bob.end(true);
        Snapshot second = holdOne(alice);
        commitOne(bob);

        assertThat(List.of(first.isConcurrent(100), second.isConcurrent(100))).containsExactly(true, false);
        assertThat(bob.horizon().update()).isEqualTo(100);
        alice.release(first);
        assertThat(bob.horizon().update()).isEqualTo(101);
        alice.end(true);
        assertThat(bob.horizon().update()).isEqualTo(102);
    }

    @Test
    void releasingAHeldSnapshotLeavesTheOneInUseItsXmin() {
        Snapshot held = holdOne(alice);
        alice.takeSnapshot(snapshot);
        commitOne(bob);
        alice.release(held);

        assertThat(bob.horizon().update()).isEqualTo(100);
    }

    @Test
    void aBackendIsInATransactionWhileItHasAnXidOrASnapshot() {
        connect("idle");
        assertThat(procArray.backends()).isEqualTo(3);
        assertThat(procArray.hasInTransaction(1)).isFalse();

        alice.currentXid();
        assertThat(IntStream.rangeClosed(1, 3).filter(procArray::hasInTransaction))
                .containsExactly(1);

        bob.takeSnapshot(snapshot);
        assertThat(IntStream.rangeClosed(1, 3).filter(procArray::hasInTransaction))
                .containsExactly(1, 2);
    }

    @Test
    void theSearchForARunningXidReadsHalfOfTheBackendsOnAverage() {
        connect("idle");
        connect("idle");
        int xid = alice.currentXid();
        commitOne(bob);

        assertThat(notes.of(() -> bob.runningTopXid(xid)).charges).isEqualTo(Map.of(Step.SNAPSHOT_PER_TRANSACTION, 2));
    }

    private Snapshot holdOne(Transaction transaction) {
        transaction.takeSnapshot(snapshot);
        Snapshot held = transaction.hold(snapshot);
        transaction.releaseSnapshots();
        return held;
    }

    private Transaction connect(String name) {
        Proc own = runtime.newProc(name);
        return new Transaction(procArray, own, logOf(own), (xid, level) -> assigned.add(xid + " at " + level));
    }

    private BackendLog logOf(Proc own) {
        return new BackendLog(new WriteAheadLog(runtime), own, new Tally());
    }

    private static void commitOne(Transaction transaction) {
        transaction.currentXid();
        transaction.end(true);
    }
}
