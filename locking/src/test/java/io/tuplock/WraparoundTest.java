package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.SHARE;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Xids and multixact ids are numbers on a circle, and vacuum decides how much of it must be remembered. */
class WraparoundTest {
    @ParameterizedTest
    @ValueSource(ints = {-4, Integer.MAX_VALUE - 3})
    void snapshotsLocksAndPruningKeepTheirOrderAcrossTheWrap(int firstXid) {
        try (Story story = startingAt(firstXid, 1)) {
            Session reader = story.begin("reader", REPEATABLE_READ);
            Session writer = story.session("writer");
            reader.execute(story.lock(KEY_SHARE), 1);
            for (int i = 0; i < 8; i++) {
                writer.execute(story.add, 1, 1);
            }
            story.vacuum(Vacuum.Options.FREEZE);

            assertThat(story.versionsOf(1)).hasSize(9).map(RowVersion::xmin).doesNotContain(0L, 1L, 2L);
            assertThat(story.versionsOf(1)).map(RowVersion::xmax).doesNotContain(0L);
            assertThat(reader.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(0);
            assertThat(writer.execute(story.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
            reader.commit();
            story.vacuum(Vacuum.Options.FREEZE);
            assertThat(story.versionsOf(1)).map(RowVersion::infomask).containsExactly(0x2B01);
            assertThat(story.balances()).containsExactly(8);
        }
    }

    @Test
    void vacuumFreezesOnlyWhatIsOlderThanItsMinimumAgeAndKeepsTheLogFromThere() {
        try (Story story = startingAt(100, 0)) {
            Session alice = story.session("alice");
            IntStream.range(0, 5).forEach(tid -> alice.execute(story.tellers.insert(), tid, 1, 0));
            story.vacuum(new Vacuum.Options(3, true));

            assertThat(story.db.versions(story.tellers, row -> true))
                    .map(RowVersion::infomask)
                    .containsExactly(0x0B01, 0x0B01, 0x0901, 0x0901, 0x0901);
            assertThat(oldestXid(story)).isEqualTo(102);
        }
    }

    @Test
    void aTableThatIsNotVacuumedHoldsBackBothLogsUntilItIsDropped() {
        try (Story story = startingAt(100, 1)) {
            Table other = story.db.createTable("other", Column.int4("n"));
            Session alice = story.session("alice");
            alice.execute(other.insert(), 1);
            shareTogether(story, other.select().lock(SHARE));
            story.vacuum(Vacuum.Options.FREEZE);

            assertThat(oldestXid(story)).isEqualTo(101);
            assertThat(membersOf(story, 100)).isEqualTo(2);
            story.engine().storage().dropRelation(Story.proc(alice), Internals.relation(other));
            story.vacuum(Vacuum.Options.FREEZE);
            assertThat(oldestXid(story)).isEqualTo(104);
            assertThat(membersOf(story, 100)).isZero();
        }
    }

    @Test
    void aMultixactIsKeptWhileAnyMemberRuns() {
        try (Story story = startingAt(100, 2)) {
            shareTogether(story, story.lock(SHARE));
            Session alice = story.begin("alice");
            Session bob = story.begin("bob");
            alice.execute(story.lock(SHARE), 2);
            bob.execute(story.lock(SHARE), 2);
            alice.commit();
            story.vacuum(Vacuum.Options.FREEZE);

            assertThat(List.of(membersOf(story, 100), membersOf(story, 101))).containsExactly(0, 2);
            assertThat(alice.execute(story.tellers.select().lock(EXCLUSIVE, SKIP_LOCKED)))
                    .isOne();
        }
    }

    @Test
    void aDeadVersionThatAPinProtectsKeepsItsUpdaterInPlaceOfItsMultixact() {
        try (Story story = startingAt(100, 1)) {
            Session sharer = story.begin("sharer");
            sharer.execute(story.lock(KEY_SHARE), 1);
            story.session("writer").execute(story.add, 1, 5);
            sharer.commit();
            freezeUnderAPin(story);

            assertThat(story.versionsOf(1).get(0).toString())
                    .startsWith("(0,1) xmin=100 xmax=102 ctid=(0,2) infomask=0701 infomask2=4004");
            assertThat(oldestXid(story)).isEqualTo(102);
            assertThat(story.balances()).containsExactly(5);
        }
    }

    @Test
    void theCommitLogGrowsByPagesAndVacuumGivesThemBack() {
        try (Story story = startingAt(OffHeap.PAGE_BYTES - 2, 1)) {
            Session alice = story.session("alice");
            OffHeap memory = story.engine().storage().memory();
            long before = memory.allocatedBytes();
            alice.execute(story.add, 1, 1);
            alice.execute(story.add, 1, 1);
            story.vacuum(Vacuum.Options.FREEZE);
            alice.execute(story.db.createTable("other", Column.int4("n")).insert(), 1);

            assertThat(memory.allocatedBytes() - before).isEqualTo(OffHeap.PAGE_BYTES);
            assertThat(story.balances()).containsExactly(2);
        }
    }

    @Test
    void theReservedXidsCannotComeFirst() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Engine.Options(1, 2));
        assertThatIllegalArgumentException().isThrownBy(() -> new Engine.Options(0, 3));
    }

    @Test
    void anOldUpdaterLeavesItsMultixactAsSoonAsNoMemberRuns() {
        try (Story story = startingAt(100, 2)) {
            Session writer = story.begin("writer");
            Session sharer = story.begin("sharer");
            writer.execute(story.add, 1, 1);
            story.begin("holder").execute(story.lock(SHARE), 2);
            sharer.execute(story.lock(KEY_SHARE), 1);
            writer.commit();
            freezeUnderAPin(story);
            assertThat(story.line(1).xmaxIsMulti()).isTrue();
            assertThat(oldestXid(story)).isEqualTo(101);
            sharer.commit();
            freezeUnderAPin(story);

            assertThat(story.line(1).rawXmax()).isEqualTo(101);
            assertThat(story.balances()).containsExactly(1, 0);
        }
    }

    @Test
    void aYoungMultixactIsKeptAndSoAreItsMembers() {
        try (Story story = startingAt(100, 1)) {
            story.begin("alice").execute(story.lock(SHARE), 1);
            story.begin("bob").execute(story.lock(SHARE), 1);
            story.vacuum(Vacuum.Options.DEFAULT);

            assertThat(story.line(1).rawXmax()).isEqualTo(100);
            assertThat(membersOf(story, 100)).isEqualTo(2);
        }
    }

    private static Story startingAt(int firstXid, int rows) {
        Engine.Options options = new Engine.Options(1 << 20, firstXid);
        Engine engine = new Engine(Story.newRuntime(Duration.ZERO), Variants.create("master"), options);
        return new Story(Internals.database(engine), rows, true);
    }

    private static void freezeUnderAPin(Story story) {
        try (Session pinner = story.session("pinner")) {
            Internals.backend(pinner).heap().buffers().pin(story.relation().buffer(0));
            story.vacuum(Vacuum.Options.FREEZE);
        }
    }

    private static void shareTogether(Story story, Statement lock) {
        List<Session> sharers = List.of(story.begin("first"), story.begin("second"));
        sharers.forEach(sharer -> sharer.execute(lock, 1));
        sharers.forEach(Session::commit);
    }

    private static int oldestXid(Story story) {
        return story.engine().storage().procArray().commitLog().oldestXid();
    }

    private static int membersOf(Story story, int multiXact) {
        Members members = new Members();
        story.engine().storage().multiXactStore().peek(multiXact, members);
        return members.size();
    }
}
