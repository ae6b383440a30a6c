package io.tuplock;

import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static io.tuplock.Story.waits;
import static io.tuplock.model.LockMode.ACCESS_SHARE;
import static io.tuplock.model.LockMode.ROW_EXCLUSIVE;
import static io.tuplock.model.LockMode.ROW_SHARE;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.NO_KEY_EXCLUSIVE;
import static io.tuplock.model.RowLockMode.SHARE;
import static io.tuplock.model.WaitPolicy.NOWAIT;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.model.Counter;
import io.tuplock.model.RowLockMode;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowLockTest {
    @AutoClose
    private final Story story = Story.keyed("master", 3);

    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");
    private final Session carol = story.begin("carol");

    @ParameterizedTest
    @CsvSource({"KEY_SHARE, 3", "SHARE, 2", "NO_KEY_EXCLUSIVE, 1", "EXCLUSIVE, 0"})
    void aLockLeavesOnlyTheWeakestModesFree(RowLockMode held, int free) {
        alice.execute(story.lock(held), 1);

        assertThat(freeModes(1)).isEqualTo(List.of(RowLockMode.values()).subList(0, free));
        alice.commit();
        assertThat(freeModes(1)).containsExactly(RowLockMode.values());
    }

    @Test
    void writesTakeTheModesThatTheirKeysCallFor() {
        alice.execute(story.renumber(), 1, 1);
        alice.execute(story.renumber(), 2, 20);
        alice.execute(story.delete, 3);

        assertThat(freeModes(1)).containsExactly(KEY_SHARE);
        assertThat(freeModes(2)).isEmpty();
        assertThat(freeModes(3)).isEmpty();
    }

    @Test
    void aStrongerLockReplacesAWeakerOneButNotTheOtherWayRound() {
        alice.execute(story.lock(SHARE), 1);
        alice.execute(story.lock(KEY_SHARE), 1);
        assertThat(story.versionsOf(1).get(0).infomask()).isEqualTo(0x01D1);
        alice.execute(story.lock(EXCLUSIVE), 1);
        alice.execute(story.add, 1, 1);

        assertThat(story.versionsOf(1).get(0).infomask2()).isEqualTo(0x6004);
        assertThat(alice.counters().get(Counter.MULTIXACTS_CREATED)).isZero();
    }

    @Test
    void nowaitNamesTheTableAndSkipLockedMovesOn() {
        alice.execute(story.lock(EXCLUSIVE), 1);

        assertThat(bob.rows(story.tellers.select().lock(SHARE, SKIP_LOCKED).limit(1))
                        .get(0)
                        .get(TID))
                .isEqualTo(2);
        assertThat(failsWith("55P03", () -> bob.execute(story.lock(SHARE, NOWAIT), 1)))
                .hasMessage("could not obtain lock on row in relation \"tellers\"");
    }

    @Test
    void aCompatibleLockerWalksPastAWaitingWriter() {
        alice.execute(story.lock(SHARE), 1);
        Step<Long> update = waits(bob, story.add, 1, 1);
        carol.execute(story.lock(SHARE), 1);
        alice.commit();

        update.isWaiting();
        assertThat(story.db.waits().get(0).blockers()).containsExactly("carol");
        carol.commit();
        assertThat(update.completes()).isOne();
    }

    @Test
    void aMemberUpgradesWithoutQueueingBehindThoseWhoWaitForIt() {
        alice.execute(story.lock(KEY_SHARE), 1);
        bob.execute(story.lock(SHARE), 1);
        Step<Long> delete = waits(carol, story.delete, 1);
        Step<Long> upgrade = waits(alice, story.lock(NO_KEY_EXCLUSIVE), 1);
        bob.commit();

        assertThat(upgrade.completes()).isOne();
        assertThat(alice.counters().get(Counter.TUPLE_LOCK)).isZero();
        alice.commit();
        assertThat(delete.completes()).isOne();
    }

    @Test
    void theSecondWaiterQueuesOnTheTupleLock() {
        alice.execute(story.lock(EXCLUSIVE), 1);
        Step<Long> first = waits(bob, story.add, 1, 1);
        Step<Long> second = waits(carol, story.add, 1, 1);

        assertThat(story.db.waits())
                .map(Wait::toString)
                .containsExactlyInAnyOrder(
                        "bob waits for ShareLock on transaction 4, behind alice",
                        "carol waits for ExclusiveLock on tuple (0,1) of relation 16384 of database 5, behind bob");
        alice.rollback();
        first.completes();
        bob.commit();
        assertThat(second.completes()).isOne();
    }

    @Test
    void aKeyShareLockReachesEveryLaterVersion() {
        alice.execute(story.add, 1, 1);
        alice.execute(story.add, 1, 1);
        bob.execute(story.lock(KEY_SHARE), 1);
        assertThat(bob.counters().get(Counter.SUCCESSOR_FETCH)).isEqualTo(2);
        alice.commit();

        assertThat(freeModes(1)).doesNotContain(EXCLUSIVE);
        carol.execute(story.add, 1, 1);
        carol.commit();
        assertThat(freeModes(1)).containsExactly(KEY_SHARE, SHARE, NO_KEY_EXCLUSIVE);
    }

    @ParameterizedTest
    @CsvSource({"true, 0", "false, 1"})
    void lockingASuccessorWaitsForItsDeleterEvenUnderNowait(boolean deleterCommits, long rows) {
        alice.execute(story.add, 1, 1);
        alice.savepoint("s");
        alice.execute(story.delete, 1);
        Step<Long> lock = waits(bob, story.lock(KEY_SHARE, NOWAIT), 1);
        if (!deleterCommits) {
            alice.rollbackTo("s");
        }
        alice.commit();

        assertThat(lock.completes()).isEqualTo(rows);
    }

    @Test
    void aParentsLockSurvivesTheRollbackOfItsChild() {
        alice.execute(story.lock(KEY_SHARE), 1);
        alice.savepoint("s");
        alice.execute(story.delete, 1);
        assertThat(freeModes(1)).isEmpty();
        alice.rollbackTo("s");

        assertThat(freeModes(1)).containsExactly(KEY_SHARE, SHARE, NO_KEY_EXCLUSIVE);
    }

    @Test
    void aReleasedSavepointsWaiterGoesOnToWaitForTheTopTransaction() {
        alice.savepoint("s");
        alice.execute(story.add, 1, 10);
        Step<Long> update = waits(bob, story.add, 1, 1);
        alice.release("s");

        update.isWaiting();
        assertThat(story.db.waits().get(0).lock()).isEqualTo("ShareLock on transaction 4");
        alice.commit();
        update.completes();
        bob.commit();
        assertThat(story.balances()).containsExactly(11, 0, 0);
        assertThat(bob.counters().get(Counter.XACT_SLEEP)).isOne();
    }

    @Test
    void oneSetOfLockersGetsOneMultixactWithinATransaction() {
        alice.execute(story.tellers.select().lock(SHARE));
        bob.execute(story.tellers.select().lock(SHARE));

        assertThat(story.db.versions(story.tellers, row -> true))
                .map(RowVersion::xmax)
                .containsExactly(1L, 1L, 1L);
        assertThat(bob.counters().get(Counter.MULTIXACT_MEMBERS)).isEqualTo(2);
    }

    @Test
    void aLockCutsOffAnAbortedUpdate() {
        alice.execute(story.add, 1, 1);
        alice.rollback();
        bob.execute(story.lock(SHARE), 1);

        assertThat(story.versionsOf(1).get(0).toString())
                .isEqualTo("(0,1) xmin=3 xmax=5 ctid=(0,1) infomask=01D1 infomask2=0004 [1, 1, 0, null]");
    }

    @ParameterizedTest
    @CsvSource({
        "KEY_SHARE, AccessShareLock",
        "SHARE, RowShareLock",
        "NO_KEY_EXCLUSIVE, ExclusiveLock",
        "EXCLUSIVE, AccessExclusiveLock"
    })
    void aWaiterHoldsTheTupleLockOfItsModeUntilItHasTheRow(RowLockMode mode, String tupleLock) {
        alice.execute(story.lock(EXCLUSIVE), 1);
        Step<Long> lock = waits(bob, story.lock(mode), 1);
        assertThat(story.locks())
                .map(LockInfo::describe)
                .contains(tupleLock + " on tuple (0,1) of relation 16384 of database 5");
        alice.commit();
        lock.completes();

        assertThat(story.locks()).map(LockInfo::kind).doesNotContain(LockKind.TUPLE);
    }

    @Test
    void aNewcomerCanSlipInBeforeTheFirstWaiterWakes() {
        alice.execute(story.lock(EXCLUSIVE), 1);
        Step<Long> update = waits(bob, story.add, 1, 1);
        alice.commit();
        carol.execute(story.add, 1, 10);
        update.isWaiting();
        carol.commit();
        update.completes();
        bob.commit();

        assertThat(story.balances()).containsExactly(11, 0, 0);
        assertThat(bob.counters().get(Counter.TUPLE_LOCK))
                .as("kept across the restart")
                .isOne();
    }

    @Test
    void aRowLockTakesRowShareOnItsTableAndAWriteRowExclusive() {
        alice.execute(story.select, 1);
        bob.execute(story.lock(SHARE), 1);
        carol.execute(story.delete, 2);

        assertThat(story.locks())
                .filteredOn(lock -> lock.kind() == LockKind.RELATION)
                .map(LockInfo::mode)
                .containsExactly(ACCESS_SHARE, ROW_SHARE, ROW_EXCLUSIVE);
    }

    @ParameterizedTest
    @CsvSource({"SHARE, SHARE", "SHARE, KEY_SHARE", "KEY_SHARE, NO_KEY_EXCLUSIVE"})
    void aLockThatConflictsWithNoMemberJoinsThemWithoutQueueing(RowLockMode held, RowLockMode wanted) {
        alice.execute(story.lock(held), 1);
        bob.execute(story.lock(held), 1);
        waits(story.begin("deleter"), story.delete, 1);

        assertThat(carol.execute(story.lock(wanted), 1)).isOne();
        assertThat(carol.counters().get(Counter.TUPLE_LOCK)).isZero();
    }

    @Test
    void anotherWaitersTupleLockIsEnoughForARefusalAndNobodyElseIsAsked() {
        alice.execute(story.lock(EXCLUSIVE), 1);
        waits(bob, story.add, 1, 1);
        alice.commit(); // Bob has not woken yet.
        story.begin("quick").execute(story.lock(SHARE), 1);
        Story.notes(carol).charges.clear();

        assertThat(carol.execute(story.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
        assertThat(Story.notes(carol).charges).containsEntry("heavyweight_lock", 1);
        failsWith("55P03", () -> carol.execute(story.lock(EXCLUSIVE, NOWAIT), 1));
    }

    /** The modes in which another transaction could lock the row right now. */
    private List<RowLockMode> freeModes(int tid) {
        try (Session prober = story.session("prober")) {
            return Arrays.stream(RowLockMode.values())
                    .filter(mode -> prober.execute(story.lock(mode, SKIP_LOCKED), tid) == 1)
                    .toList();
        }
    }
}
