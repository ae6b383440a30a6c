package io.tuplock;

import static io.tuplock.Story.TID;
import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.Counter;
import io.tuplock.variant.Policies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the engine tells its runtime. The simulator prices only what is charged, and the search sees only what is announced. */
class ChargesTest {
    @Test
    void aScanPaysForEveryPageLineAndVersionEvenThoseThatItSkips() {
        try (Story story = Story.scanned("master", 190)) {
            Session alice = story.session("alice");
            alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) % 100 == 87));
            alice.execute(story.select, 1);

            assertThat(charged(alice, () -> alice.execute(story.select, 1)))
                    .containsEntry("statement", 1)
                    .containsEntry("transaction", 1)
                    .containsEntry("snapshot", 2)
                    .containsEntry("table_lock_fast_path", 1)
                    .containsEntry("scan_page", 2)
                    .containsEntry("pin", 2)
                    .containsEntry("scan_version", 189)
                    .containsEntry("scan_empty_line", 1)
                    .containsEntry("scan_visible_row", 188)
                    .doesNotContainKey("heavyweight_lock");
            assertThat(alice.counters().get(Counter.PAGES_SCANNED)).isEqualTo(6);
            assertThat(charged(alice, () -> alice.vacuum(story.tellers)))
                    .containsEntry("statement", 1)
                    .containsEntry("scan_page", 2)
                    .containsEntry("scan_version", 189)
                    .containsEntry("prune_version", 1);
            assertThat(alice.counters().get(Counter.PRUNES)).isEqualTo(2);
            assertThat(charged(alice, () -> alice.execute(story.select, 1)))
                    .as("all-visible pages")
                    .doesNotContainKey("scan_version");
        }
    }

    @Test
    void eachWritePaysForItsRowAndItsIndexEntries() {
        try (Story story = Story.keyed("master", 0)) {
            Session alice = story.session("alice");

            assertThat(charged(alice, () -> alice.execute(story.tellers.insert(), 1, 1, 0)))
                    .containsEntry("extend_page", 1)
                    .containsEntry("insert_row", 1)
                    .containsEntry("index_insert", 1)
                    .containsEntry("heavyweight_lock", 1);
            assertThat(charged(alice, () -> alice.execute(story.add, 1, 1)))
                    .containsEntry("index_lookup", 1)
                    .containsEntry("fetch", 1)
                    .containsEntry("update_row", 1)
                    .doesNotContainKeys("index_insert", "update_finds_updated", "slot_create");
            assertThat(charged(alice, () -> alice.execute(story.delete, 1)))
                    .containsEntry("scan_version", 2)
                    .containsEntry("delete_row", 1)
                    .doesNotContainKey("fetch");
            assertThat(alice.counters().asMap())
                    .containsEntry("rows_inserted", 1L)
                    .containsEntry("rows_updated", 1L)
                    .containsEntry("rows_deleted", 1L)
                    .containsEntry("commits", 3L);
        }
    }

    @ParameterizedTest
    @CsvSource({"master, 1, 3", "no-refetch, 1, 2", "lock-in-update, , 3", "combined, , 2"})
    void aConflictCostsWhatTheVariantDoes(String variant, Integer uselessLocks, int fetches) {
        try (Story story = Story.keyed(variant, 1)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            alice.execute(story.add, 1, 1);
            Step<Long> update = waits(bob, story.add, 1, 1);
            alice.commit();
            update.completes();

            assertThat(Story.notes(bob).charges)
                    .containsEntry("update_finds_updated", 1)
                    .containsEntry("slot_create", 1)
                    .containsEntry("lock_row", 1)
                    .containsEntry("recheck_start", 1)
                    .containsEntry("recheck", 1)
                    .containsEntry("update_row", 1)
                    .containsEntry("fetch", fetches);
            assertThat(Story.notes(bob).charges.get("lock_finds_updated")).isEqualTo(uselessLocks);
        }
    }

    @Test
    void aTransactionPaysToReadAMultixactOnlyOnce() {
        try (Story story = Story.keyed("master", 1)) {
            Session bob = story.begin("bob");
            Session carol = story.begin("carol");
            story.begin("alice").execute(story.add, 1, 1);
            Runnable readTwice = () -> IntStream.range(0, 2).forEach(n -> carol.execute(story.select, 1));

            assertThat(charged(bob, () -> bob.execute(story.lock(KEY_SHARE), 1)))
                    .containsEntry("multixact_create", 1)
                    .containsEntry("lock_row", 2)
                    .doesNotContainKey("multixact_read");
            assertThat(bob.counters().get(Counter.MULTIXACTS_CREATED)).isOne();
            assertThat(charged(bob, () -> bob.execute(story.lock(KEY_SHARE), 1)))
                    .containsEntry("lock_finds_updated", 1)
                    .doesNotContainKey("lock_row");
            assertThat(charged(carol, readTwice)).containsEntry("multixact_read", 1);
            carol.commit();
            assertThat(charged(carol, readTwice)).containsEntry("multixact_read", 2);
        }
    }

    @Test
    void aSnapshotReadsEveryBackendButOnlyIfATransactionHasEnded() {
        try (Story story = Story.keyed("master", 1)) {
            Session alice = story.session("alice");
            story.session("idle");
            story.session("gone").close();

            assertThat(charged(alice, () -> alice.execute(story.select, 1)))
                    .containsEntry("snapshot_per_transaction", 2);
            assertThat(charged(alice, () -> alice.execute(story.select, 1)))
                    .doesNotContainKey("snapshot_per_transaction");
        }
    }

    @Test
    void notingWhoBlocksWhomIsChargedOnlyToAVariantThatAsks() {
        Policies granting = Policies.postgres().withGranting(queue -> queue.grantInOrder());

        assertThat(entriesReadToQueue(granting)).isEqualTo(entriesReadToQueue(Policies.postgres()));
        // Two claims, and one pair of a waiter and a holder.
        assertThat(entriesReadToQueue(granting.withWaitsFor())).isEqualTo(entriesReadToQueue(granting) + 3);
    }

    @Test
    void whatIsSharedWithoutALatchIsAnnounced() {
        try (Story story = Story.scanned("master", 185)) {
            Session alice = story.session("alice");

            assertThat(announced(alice, () -> alice.execute(story.select, 1)))
                    .containsExactly(
                            "reads STRONG_LOCKS",
                            "reads TABLE_SIZE",
                            "writes PIN_COUNT",
                            "peeks PAGE",
                            "writes PIN_COUNT",
                            "writes BACKEND_XMIN");
            assertThat(announced(alice, () -> alice.execute(story.tellers.insert(), 186)))
                    .contains("writes TABLE_SIZE");
            alice.execute(story.delete, 186);
            assertThat(announced(alice, () -> alice.vacuum(story.tellers)))
                    .containsSubsequence(
                            "reads BACKEND_XMIN",
                            "reads PIN_COUNT",
                            "writes STRONG_LOCKS",
                            "writes TABLE_SIZE",
                            "writes STRONG_LOCKS");
            story.begin("bob").execute(story.add, 1, 1);
            assertThat(announced(alice, () -> waits(alice, story.add, 1, 1))).endsWith("reads CANCEL");
            assertThat(announced(alice, alice::cancel)).containsExactly("writes CANCEL");
            assertThat(announced(alice, alice::close)).containsExactly("writes CANCEL");
        }
    }

    @Test
    void aTracerHearsTheStepsOfAConflictInOrder() {
        try (Story story = Story.scanned("combined", 1)) {
            Session alice = story.begin("alice");
            Session bob = story.session("bob");
            List<String> heard = new ArrayList<>();
            Internals.backend(bob)
                    .heap()
                    .tally()
                    .trace((counter, table, tid) -> heard.add(counter.label() + " " + Tid.toString(tid)));
            alice.execute(story.add, 1, 1);
            Step<Long> update = waits(bob, story.add, 1, 1);
            alice.commit();
            update.completes();

            assertThat(heard)
                    .containsSubsequence(
                            "heap_update (0,1)",
                            "tuple_lock (0,1)",
                            "xact_wait (0,1)",
                            "xact_sleep (0,1)",
                            "tm_updated (0,1)",
                            "chain_fetch (0,2)",
                            "heap_lock_tuple (0,2)",
                            "epq_recheck (0,2)",
                            "heap_update (0,2)",
                            "rows_updated (0,2)");
        }
    }

    private static Map<String, Integer> charged(Session session, Runnable work) {
        Map<String, Integer> charges = Story.notes(session).charges;
        charges.clear();
        work.run();
        charges.values().removeIf(times -> times == 0);
        return Map.copyOf(charges);
    }

    private static int entriesReadToQueue(Policies policies) {
        try (Story story = Story.keyed(PoliciesTest.variant(policies), 1)) {
            story.begin("holder").execute(story.add, 1, 1);
            Session waiter = story.session("waiter");
            return charged(waiter, () -> Story.waits(waiter, story.add, 1, 1))
                    .getOrDefault("snapshot_per_transaction", 0);
        }
    }

    private static List<String> announced(Session session, Runnable work) {
        List<String> accesses = new ArrayList<>();
        Story.notes(session).announced = accesses;
        work.run();
        return accesses;
    }
}
