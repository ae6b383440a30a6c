package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.model.RowLockMode;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the engine tells latches and the log's device, for the model to price and the search to order. */
class AnnouncementsTest {
    private static final String MULTIXACT_GEN = "MULTIXACT pass false";
    private static final List<String> UNAWAITED_RECORD = List.of("LOG chargeInsert", "LOG chargeNoteForWriter");

    private final Wiretap tap = new Wiretap();

    @AutoClose
    private final Story story = tap.story(3);

    private final Session alice = story.session("alice");

    @Test
    void aReadLooksItsPageUpAndWalksIt() {
        for (Runnable read :
                List.<Runnable>of(() -> alice.execute(story.select, 1), () -> alice.execute(story.tellers.select()))) {
            assertThat(tap.during(read))
                    .containsSubsequence(
                            "PROC_ARRAY pass false", "PAGE beforeLookup", "PAGE beforeWalk", "PAGE releaseShared")
                    .doesNotContain(MULTIXACT_GEN);
        }
    }

    @Test
    void aChangeSaysHowMuchOfThePageItDirtied() {
        assertThat(tap.during(() -> alice.execute(story.delete, 1))).contains("PAGE markDirty 1");
        assertThat(tap.during(() -> alice.execute(story.add, 2, 1)))
                .filteredOn(call -> call.startsWith("PAGE markDirty"))
                .hasSize(2);
        assertThat(tap.during(() -> alice.vacuum(story.tellers)))
                .containsSubsequence("PAGE beforeWalk", "PAGE markDirty 4");
    }

    @Test
    void aLookupSaysThatItKillsAnEntry() {
        alice.execute(story.delete, 1);

        assertThat(tap.during(() -> alice.execute(story.select, 1))).contains("INDEX beforeHint");
        assertThat(tap.during(() -> alice.execute(story.select, 1))).doesNotContain("INDEX beforeHint");
    }

    @Test
    void onlyATransactionsFirstChangePassesMultiXactGenLock() {
        alice.begin();
        assertThat(tap.during(() -> alice.execute(story.add, 1, 1))).containsOnlyOnce(MULTIXACT_GEN);
        assertThat(tap.during(() -> alice.execute(story.add, 2, 1))).doesNotContain(MULTIXACT_GEN);
        alice.commit();
        assertThat(tap.during(() -> alice.execute(story.add, 2, 1))).containsOnlyOnce(MULTIXACT_GEN);
    }

    @Test
    void aMultixactThatIsNotCachedIsReadFromTwoLogs() {
        story.begin("bob").execute(story.add, 1, 1);
        story.begin("carol").execute(story.lock(RowLockMode.KEY_SHARE), 1);

        assertThat(tap.during(() -> alice.execute(story.select, 1)))
                .filteredOn(call -> call.endsWith("pass true"))
                .hasSize(2);
    }

    @Test
    void aRecordThatNobodyAwaitsIsLeftToTheWalWriter() {
        Table unlogged = story.db.createTable("unlogged", Column.int4("id"));
        alice.begin();
        alice.execute(unlogged.insert(), 1);
        assertThat(logCharges(alice::commit)).isEqualTo(UNAWAITED_RECORD);

        alice.begin();
        assertThat(logCharges(() -> alice.execute(story.add, 1, 1))).containsExactly("LOG chargeInsert");
        assertThat(logCharges(alice::rollback)).isEqualTo(UNAWAITED_RECORD);

        alice.setSynchronousCommit(false);
        alice.begin();
        alice.execute(story.add, 1, 1);
        assertThat(logCharges(alice::commit)).isEqualTo(UNAWAITED_RECORD);
    }

    private List<String> logCharges(Runnable work) {
        return tap.during(work).stream()
                .filter(call -> call.startsWith("LOG charge"))
                .toList();
    }
}
