package io.tuplock;

import static io.tuplock.Story.waits;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.access.Internals;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Nine histories of one row, against the headers seen on PostgreSQL 18.6. */
class HeaderHistoriesTest {
    private Story story;
    private Session a;
    private Session b;
    private final Map<Long, String> xidNames = new HashMap<>();

    @EveryVariant
    void anUpdate(String variant) {
        assertThat(after(variant, s -> a.execute(s.add, 1, 1)))
                .containsExactly("(0,1): X, A, (0,3), 0101, 4004", "(0,3): A, 0, (0,3), 2801, 8004");
    }

    @EveryVariant(except = "wait-die")
    void anUpdateThatWaitedCarriesItsOwnLock(String variant) {
        assertThat(after(variant, s -> bWaitsForA(s.add, s.add)))
                .containsExactly(
                        "(0,1): X, A, (0,3), 0501, 4004",
                        "(0,3): A, B, (0,4), 2101, C004",
                        "(0,4): B, B, (0,4), 2091, 8004");
    }

    @EveryVariant(except = "wait-die")
    void aLockThatWaitedForAnUpdate(String variant) {
        assertThat(after(variant, s -> bWaitsForA(s.add, s.lock(EXCLUSIVE))))
                .containsExactly("(0,1): X, A, (0,3), 0501, 4004", "(0,3): A, B, (0,3), 21C1, A004");
    }

    @EveryVariant(except = "wait-die")
    void aLockThatWaitedForALock(String variant) {
        assertThat(after(variant, s -> bWaitsForA(s.lock(EXCLUSIVE), s.lock(EXCLUSIVE))))
                .containsExactly("(0,1): X, B, (0,1), 01C1, 2004");
    }

    @EveryVariant
    void threeUpdatesUseComboIds(String variant) {
        List<String> page = after(variant, s -> {
            for (int i = 0; i < 3; i++) {
                a.execute(s.add, 1, 1);
            }
            assertThat(s.versionsOf(1)).map(RowVersion::commandId).containsExactly(0, 0, 1, 2);
        });
        assertThat(page)
                .containsExactly(
                        "(0,1): X, A, (0,3), 0101, 4004",
                        "(0,3): A, A, (0,4), 2021, C004",
                        "(0,4): A, A, (0,5), 2021, C004",
                        "(0,5): A, 0, (0,5), 2801, 8004");
    }

    @EveryVariant
    void aSavepointUpdatesWhatItsParentLocked(String variant) {
        List<String> page = after(variant, s -> {
            a.execute(s.lock(EXCLUSIVE), 1);
            updateInSavepoint();
        });
        assertThat(page).containsExactly("(0,1): X, multi, (0,3), 1141, 6004", "(0,3): S, A, (0,3), 2091, 8004");
    }

    @EveryVariant(except = "wait-die")
    void aRolledBackSavepointLetsItsWaiterThrough(String variant) {
        List<String> page = after(variant, s -> {
            updateInSavepoint();
            Step<Long> update = waits(b, s.add, 1, 1);
            a.rollbackTo("s");
            update.completes();
        });
        assertThat(page)
                .containsExactly(
                        "(0,1): X, B, (0,4), 0101, 4004",
                        "(0,3): S, 0, (0,3), 2801, 8004",
                        "(0,4): B, 0, (0,4), 2801, 8004");
    }

    @EveryVariant
    void aKeyShareLockJoinsAnUpdate(String variant) {
        List<String> page = after(variant, s -> {
            a.execute(s.add, 1, 1);
            b.execute(s.lock(KEY_SHARE), 1);
        });
        assertThat(page).containsExactly("(0,1): X, multi, (0,3), 1141, 4004", "(0,3): A, B, (0,3), 2091, 8004");
    }

    @EveryVariant
    void anUpdateJoinsAKeyShareLock(String variant) {
        List<String> page = after(variant, s -> {
            a.execute(s.lock(KEY_SHARE), 1);
            b.execute(s.add, 1, 1);
        });
        assertThat(page).containsExactly("(0,1): X, multi, (0,3), 1141, 4004", "(0,3): B, A, (0,3), 2091, 8004");
    }

    private void bWaitsForA(Statement first, Statement second) {
        a.execute(first, 1, 1);
        nameXid(a, "A");
        Step<Long> step = waits(b, second, 1, 1);
        a.commit();
        step.completes();
    }

    private void updateInSavepoint() {
        a.savepoint("s");
        a.execute(story.add, 1, 1);
        xidNames.put((long) Internals.backend(a).heap().transaction().currentXid(), "S");
    }

    private List<String> after(String variant, Consumer<Story> history) {
        try (Story opened = Story.scanned(variant, 2)) {
            story = opened;
            xidNames.put(story.versionsOf(1).get(0).xmin(), "X");
            a = story.begin("a");
            b = story.begin("b");
            history.accept(story);
            nameXid(a, "A");
            nameXid(b, "B");
            xidNames.put(0L, "0");
            return story.versionsOf(1).stream()
                    .sorted(Comparator.comparing(RowVersion::tid))
                    .map(this::describe)
                    .toList();
        }
    }

    private void nameXid(Session session, String name) {
        xidNames.put((long) Internals.backend(session).heap().transaction().topXid(), name);
    }

    private String describe(RowVersion version) {
        String xmax = (version.infomask() & 0x1000) != 0 ? "multi" : xidNames.get(version.xmax());
        return "%s: %s, %s, %s, %04X, %04X"
                .formatted(
                        Tids.toString(version.tid()),
                        xidNames.get(version.xmin()),
                        xmax,
                        Tids.toString(version.ctid()),
                        version.infomask(),
                        version.infomask2());
    }
}
