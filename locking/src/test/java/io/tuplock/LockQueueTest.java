package io.tuplock;

import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static io.tuplock.model.LockMode.ACCESS_EXCLUSIVE;
import static io.tuplock.model.LockMode.ACCESS_SHARE;
import static io.tuplock.model.LockMode.ROW_EXCLUSIVE;
import static io.tuplock.model.LockMode.SHARE;
import static io.tuplock.model.LockMode.SHARE_UPDATE_EXCLUSIVE;
import static io.tuplock.model.WaitPolicy.NOWAIT;
import static io.tuplock.model.WaitPolicy.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.model.Counter;
import io.tuplock.model.LockMode;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The heavyweight lock manager: queue rules, deadlocks, timeouts and cancel. */
class LockQueueTest {
    @AutoClose
    private final Story story = Story.keyed("master", 2);

    private final Table table = story.tellers;
    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");
    private final Session carol = story.begin("carol");

    @ParameterizedTest
    @CsvSource({
        "ACCESS_SHARE, 7",
        "ROW_SHARE, 67",
        "ROW_EXCLUSIVE, 4567",
        "SHARE_UPDATE_EXCLUSIVE, 34567",
        "SHARE, 23567",
        "SHARE_ROW_EXCLUSIVE, 234567",
        "EXCLUSIVE, 1234567",
        "ACCESS_EXCLUSIVE, 01234567"
    })
    void tableLocksConflictAsInPostgres(LockMode held, String conflicting) {
        alice.lockTable(table, held, WAIT);
        bob.savepoint("s");
        StringBuilder refused = new StringBuilder();
        for (LockMode mode : LockMode.values()) {
            try {
                bob.lockTable(table, mode, NOWAIT);
            } catch (TuplockException e) {
                assertThat(e).hasMessage("could not obtain lock on relation \"tellers\"");
                refused.append(mode.ordinal());
            }
            bob.rollbackTo("s");
        }

        assertThat(refused).hasToString(conflicting);
        alice.commit();
        assertThat(story.locks()).isEmpty();
    }

    @Test
    void aRequestWaitsBehindAQueuedOneThatItConflictsWith() {
        alice.execute(story.select, 1);
        Step<Boolean> strong = waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        Step<Long> read = waits(carol, story.select, 1);

        assertThat(story.db.waits()).map(Wait::blockers).containsExactly(List.of("alice"), List.of("bob"));
        alice.commit();
        strong.completes();
        read.isWaiting();
        bob.commit();
        assertThat(read.completes()).isOne();
    }

    @Test
    void aHolderGoesAheadOfTheWaiterThatItBlocks() {
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        Step<Boolean> strong = waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        alice.lockTable(table, SHARE, NOWAIT);
        alice.commit();

        assertThat(strong.completes()).isTrue();
    }

    @Test
    void twoUpgradesDeadlockAtOnce() {
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        bob.lockTable(table, ACCESS_SHARE, WAIT);
        Step<Boolean> first = waitsToLock(alice, table, ACCESS_EXCLUSIVE);

        failsWith("40P01", () -> bob.lockTable(table, ACCESS_EXCLUSIVE, WAIT));
        assertThat(first.completes()).isTrue();
    }

    @Test
    void theCheckerIsTheVictimAndItsWaitersWakeAtOnce() {
        alice.execute(story.add, 1, 1);
        bob.execute(story.add, 2, 10);
        Step<Long> first = waits(alice, story.add, 2, 1);
        bob.setDeadlockTimeout(Duration.ZERO);
        TuplockException error = failsWith("40P01", () -> bob.execute(story.add, 1, 10));

        int a = Internals.backend(alice).pid();
        int b = Internals.backend(bob).pid();
        assertThat(error.isRetryable()).isTrue();
        assertThat(error.context()).hasValue("while updating tuple (0,1) in relation \"tellers\"");
        assertThat(error.detail())
                .hasValue("Process %d waits for ShareLock on transaction 4; blocked by process %d.\n".formatted(b, a)
                        + "Process %d waits for ShareLock on transaction 5; blocked by process %d.".formatted(a, b));
        first.completes();
        alice.commit();
        assertThat(story.balances()).containsExactly(1, 1);
        assertThat(bob.counters().get(Counter.DEADLOCKS)).isOne();
    }

    @Test
    void aCycleThroughQueueOrderIsUndoneByReordering() {
        Table other = story.db.createTable("other");
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        carol.lockTable(other, ACCESS_EXCLUSIVE, WAIT);
        Step<Boolean> strong = waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        Step<Boolean> behindStrong = waitsToLock(carol, table, ACCESS_SHARE);
        alice.setDeadlockTimeout(Duration.ZERO);
        Step<Boolean> closesCycle = waitsToLock(alice, other, ACCESS_SHARE);

        behindStrong.completes();
        carol.commit();
        closesCycle.completes();
        alice.commit();
        assertThat(strong.completes()).isTrue();
    }

    @Test
    void aCycleThatMissesTheCheckerLeavesItAlone() {
        alice.advisoryLock(1);
        bob.advisoryLock(2);
        Step<Boolean> first = waits(alice, session -> session.advisoryLock(2));
        Step<Boolean> second = waits(bob, session -> session.advisoryLock(1));
        carol.setDeadlockTimeout(Duration.ZERO);
        carol.setLockTimeout(Duration.ofMillis(1));

        assertThat(failsWith("55P03", () -> carol.advisoryLock(1)))
                .hasMessage("canceling statement due to lock timeout");
        bob.close();
        second.failsWith("57P01");
        assertThat(first.completes()).isTrue();
    }

    @Test
    void aWaiterThatGivesUpLetsThoseBehindItThrough() {
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        Step<Boolean> strong = waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        Step<Long> read = waits(carol, story.select, 1);
        bob.cancel();

        assertThat(strong.failsWith("57014")).hasMessage("canceling statement due to user request");
        assertThat(read.completes()).isOne();
    }

    @Test
    void theEarlierTimeoutDecides() {
        alice.execute(story.add, 1, 1);
        bob.setStatementTimeout(Duration.ofMillis(1));
        bob.setLockTimeout(Duration.ofDays(1));

        assertThat(failsWith("57014", () -> bob.execute(story.add, 1, 1)))
                .hasMessage("canceling statement due to statement timeout");
    }

    @Test
    void aCancelWhileIdleDoesNothing() {
        alice.execute(story.add, 1, 1);
        bob.cancel();
        Step<Long> update = waits(bob, story.add, 1, 1);
        alice.commit();

        assertThat(update.completes()).isOne();
    }

    @Test
    void advisoryLocksAreCountedAndOutliveTheTransaction() {
        alice.advisoryLock(7);
        alice.advisoryLock(7);
        alice.rollback();
        Step<Boolean> lock = waits(bob, session -> session.advisoryLock(7));

        assertThat(carol.advisoryUnlock(7)).isFalse();
        assertThat(alice.advisoryUnlock(7)).isTrue();
        assertThat(story.db.waits().get(0).lock()).isEqualTo("ExclusiveLock on advisory lock [5,0,7,1]");
        assertThat(alice.advisoryUnlock(7)).isTrue();
        lock.completes();
        assertThat(alice.advisoryUnlock(7)).isFalse();
    }

    @Test
    void aSavepointReleasesOnlyTheLocksThatItWasFirstToTake() {
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        alice.savepoint("outer");
        alice.savepoint("inner");
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        alice.lockTable(table, SHARE, WAIT);
        alice.release("inner");
        alice.savepoint("inner");
        alice.rollbackTo("inner");
        assertThat(story.locks()).map(LockInfo::mode).containsExactly(ACCESS_SHARE, SHARE);
        alice.rollbackTo("outer");

        assertThat(story.locks()).map(LockInfo::mode).containsExactly(ACCESS_SHARE);
    }

    @Test
    void twoWhoBlockEachOtherAreReportedAsThatPairWhateverOtherCycleThereIs() {
        Table other = story.db.createTable("other");
        bob.lockTable(other, ACCESS_EXCLUSIVE, WAIT);
        List.of(carol, alice, bob).forEach(each -> each.lockTable(table, ACCESS_SHARE, WAIT));
        waitsToLock(carol, other, ACCESS_SHARE);
        waitsToLock(alice, table, ACCESS_EXCLUSIVE);

        String detail = ErrorFields.field(failsWith("40P01", () -> bob.lockTable(table, ACCESS_EXCLUSIVE, WAIT)), 'D')
                .orElseThrow();
        assertThat(detail.lines()).map(line -> line.split(" ", -1)[1]).containsExactly(pid(bob), pid(alice));
    }

    @Test
    void aGroupOfTheFastPathFillsWhileOthersAreEmpty() {
        IntStream.range(0, 4 * 17)
                .mapToObj(n -> story.db.createTable("t" + n))
                .filter(each -> Internals.relation(each).id() % 4 == 0)
                .forEach(each -> alice.lockTable(each, ACCESS_SHARE, WAIT));

        assertThat(story.locks()).hasSize(17).filteredOn(LockInfo::fastPath).hasSize(16);
    }

    @Test
    void aStrongLockOnOneTableLeavesOthersOnTheFastPath() {
        List<Table> others = IntStream.range(0, 16)
                .mapToObj(n -> story.db.createTable("t" + n))
                .toList();
        bob.lockTable(table, ACCESS_EXCLUSIVE, WAIT);

        others.forEach(each -> alice.lockTable(each, ACCESS_SHARE, WAIT));

        assertThat(story.locks()).filteredOn(LockInfo::fastPath).hasSize(16);
    }

    @Test
    void indexesUseUpTheFastPathToo() {
        Table indexed = story.db.createTable("indexed", Column.int4("n"));
        IntStream.range(0, 64).forEach(n -> story.db.createIndex(indexed, "i" + n, "n"));
        alice.execute(indexed.select());
        alice.execute(indexed.select());
        alice.lockTable(story.db.createTable("late"), ACCESS_SHARE, WAIT);

        assertThat(story.locks())
                .filteredOn(lock -> !lock.fastPath())
                .map(LockInfo::kind)
                .containsExactlyInAnyOrder(LockKind.INDEX, LockKind.RELATION);
        alice.commit();
        alice.begin();
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        assertThat(story.locks()).map(LockInfo::fastPath).containsExactly(true);
    }

    private static String pid(Session session) {
        return Integer.toString(Internals.backend(session).pid());
    }

    @Test
    void weakLocksTakeTheFastPathUntilItIsFullAndAgainAfterAStrongOne() {
        List<Table> tables = new ArrayList<>();
        for (int n = 0; n < 70; n++) {
            tables.add(story.db.createTable("t" + n));
        }
        bob.lockTable(tables.get(0), ACCESS_EXCLUSIVE, WAIT);
        bob.commit();
        tables.forEach(each -> alice.lockTable(each, ACCESS_SHARE, WAIT));

        assertThat(story.locks()).hasSize(70).filteredOn(LockInfo::fastPath).hasSize(64);
        assertThat(story.locks().get(0).space())
                .isEqualTo(Internals.relation(tables.get(0)).id());
        failsWith("55P03", () -> carol.lockTable(tables.get(69), ACCESS_EXCLUSIVE, NOWAIT));
        alice.commit();
        assertThat(story.locks()).isEmpty();
    }

    @Test
    void aReleaseGrantsEveryRequestThatNoEarlierOneKeepsOut() {
        alice.lockTable(table, ACCESS_EXCLUSIVE, WAIT);
        Step<Boolean> share = waitsToLock(bob, table, SHARE);
        Step<Boolean> write = waitsToLock(carol, table, ROW_EXCLUSIVE);
        Step<Boolean> secondShare = waitsToLock(story.begin("dave"), table, SHARE);
        Step<Boolean> read = waitsToLock(story.begin("erin"), table, ACCESS_SHARE);
        alice.commit();

        share.completes();
        read.completes();
        write.isWaiting();
        secondShare.isWaiting();
        assertThat(story.engine().describeWaits().lines())
                .containsExactly(
                        "carol waits for RowExclusiveLock on relation 16384 of database 5, behind bob",
                        "dave waits for ShareLock on relation 16384 of database 5, behind carol");
    }

    @Test
    void anUpgradeWaitsForTheOtherHoldersButAheadOfThoseThatItBlocks() {
        alice.lockTable(table, SHARE, WAIT);
        bob.lockTable(table, SHARE, WAIT);
        Step<Boolean> write = waitsToLock(carol, table, ROW_EXCLUSIVE);
        Step<Boolean> upgrade = waitsToLock(alice, table, ACCESS_EXCLUSIVE);
        assertThat(story.db.waits()).map(Wait::blockers).containsExactly(List.of("bob"), List.of("alice", "bob"));
        bob.commit();

        upgrade.completes();
        write.isWaiting();
    }

    @Test
    void aDeadlockReportLeavesOutWhoeverIsNotOnTheCycle() {
        Session bystander = story.begin("bystander");
        bystander.lockTable(table, ACCESS_SHARE, WAIT);
        bob.lockTable(table, ACCESS_SHARE, WAIT);
        carol.advisoryLock(1);
        alice.advisoryLock(-2);
        waits(bob, session -> session.advisoryLock(1));
        waits(carol, session -> session.advisoryLock(-2));
        alice.setDeadlockTimeout(Duration.ZERO);
        TuplockException error = failsWith("40P01", () -> alice.lockTable(table, ACCESS_EXCLUSIVE, WAIT));

        assertThat(error.detail().orElseThrow().lines())
                .map(line -> line.replaceAll("Process \\d+ waits for |; blocked.*", ""))
                .containsExactly(
                        "AccessExclusiveLock on relation 16384 of database 5",
                        "ExclusiveLock on advisory lock [5,0,1,1]",
                        "ExclusiveLock on advisory lock [5,4294967295,4294967294,1]");
    }

    @Test
    void aCycleThroughTwoQueuesIsUndoneByMovingOneRequest() {
        Table other = story.db.createTable("other");
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        bob.lockTable(other, ACCESS_SHARE, WAIT);
        Step<Boolean> behindAlice = waitsToLock(carol, table, ACCESS_EXCLUSIVE);
        Step<Boolean> behindBob = waitsToLock(story.begin("dave"), other, ACCESS_EXCLUSIVE);
        Step<Boolean> alices = waitsToLock(alice, other, ACCESS_SHARE);
        bob.setDeadlockTimeout(Duration.ZERO);
        Step<Boolean> bobs = waitsToLock(bob, table, ACCESS_SHARE);

        alices.completes();
        alice.commit();
        behindAlice.completes();
        carol.commit();
        bobs.completes();
        bob.commit();
        assertThat(behindBob.completes()).isTrue();
    }

    @Test
    void aRequestIsMovedPastAsManyAsKeepItInACycle() {
        Table other = story.db.createTable("other");
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        carol.lockTable(other, ACCESS_EXCLUSIVE, WAIT);
        Step<Boolean> first = waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        Step<Boolean> second = waitsToLock(story.begin("dave"), table, ACCESS_EXCLUSIVE);
        Step<Boolean> closesCycle = waitsToLock(alice, other, ACCESS_SHARE);
        carol.setDeadlockTimeout(Duration.ZERO);
        carol.lockTable(table, ACCESS_SHARE, WAIT);
        carol.commit();
        closesCycle.completes();
        alice.commit();

        first.completes();
        second.isWaiting();
    }

    @Test
    void theCheckerFailsIfReorderingLeavesAHardCycle() {
        Table other = story.db.createTable("other");
        Table third = story.db.createTable("third");
        Session dave = story.begin("dave");
        alice.lockTable(table, ACCESS_SHARE, WAIT);
        alice.lockTable(third, ACCESS_EXCLUSIVE, WAIT);
        carol.lockTable(other, ACCESS_SHARE, WAIT);
        dave.lockTable(other, ACCESS_SHARE, WAIT);
        waitsToLock(bob, table, ACCESS_EXCLUSIVE);
        Step<Boolean> soft = waitsToLock(carol, table, ACCESS_SHARE);
        Step<Boolean> hard = waitsToLock(dave, third, ACCESS_SHARE);
        alice.setDeadlockTimeout(Duration.ZERO);

        failsWith("40P01", () -> alice.lockTable(other, ACCESS_EXCLUSIVE, WAIT));
        hard.completes();
        soft.isWaiting();
    }

    @Test
    void aStrongLockSeesEveryModeThatTookTheFastPathAndClosesItOnlyWhileItLasts() {
        alice.execute(story.select, 1);
        alice.savepoint("s");
        alice.lockTable(table, ROW_EXCLUSIVE, WAIT);
        bob.lockTable(table, SHARE_UPDATE_EXCLUSIVE, WAIT);
        assertThat(story.locks()).map(LockInfo::fastPath).containsExactly(true, true, false);
        Step<Boolean> strong = waitsToLock(bob, table, SHARE);
        assertThat(story.locks()).hasSize(4).noneMatch(LockInfo::fastPath);
        alice.rollbackTo("s");
        strong.completes();
        failsWith("55P03", () -> bob.lockTable(table, ACCESS_EXCLUSIVE, NOWAIT));
        carol.execute(story.select, 1);

        assertThat(story.locks()).map(LockInfo::fastPath).containsExactly(true, false);
    }

    @Test
    void closingASessionReleasesAllItsAdvisoryLocks() {
        for (int key = 0; key < 100; key++) {
            alice.advisoryLock(key % 50);
        }
        assertThat(story.locks()).hasSize(50);
        alice.close();

        assertThat(story.locks()).isEmpty();
    }

    private static Step<Boolean> waitsToLock(Session session, Table table, LockMode mode) {
        return waits(session, waiter -> waiter.lockTable(table, mode, WAIT));
    }
}
