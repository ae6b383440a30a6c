package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.page.DeadPrefixes;
import io.tuplock.internal.page.LineSummary;
import io.tuplock.internal.table.Vacuum;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A page remembers what is dead or visible to all. The notes must be made, and must change no result and no charge. */
class ShortcutsTest {
    @AutoClose
    private final Story story = Story.keyed("master", 70);

    private final Session alice = story.session("alice");
    private final LineSummary summary = story.relation().buffer(0).page().summary();

    @Test
    void aScanNotesOnlyWhatNoSnapshotCanDispute() {
        Session aborted = story.begin("aborted");
        aborted.execute(story.tellers.insert(), 71);
        aborted.rollback();
        alice.execute(story.delete, 65);
        Session reader = story.begin("reader", REPEATABLE_READ);
        reader.execute(story.select, 1);
        alice.execute(story.delete, 66);
        alice.execute(story.tellers.insert(), 72);
        story.session("fresh").execute(story.tellers.select());

        assertThat(linesFrom64(summary.candidates(1))).containsExactly(64, 66, 67, 68, 69, 70, 72);
        assertThat(linesFrom64(summary.settled(1))).containsExactly(64, 67, 68, 69, 70);
        assertThat(reader.execute(story.tellers.select())).isEqualTo(69);
    }

    @Test
    void aVersionThatWasVisibleToAllIsLookedAtAgainOnceItChanges() {
        story.vacuum(Vacuum.Options.DEFAULT);
        assertThat(linesFrom64(summary.settled(1))).hasSize(7);
        alice.execute(story.delete, 66);

        assertThat(alice.execute(story.tellers.select())).isEqualTo(69);
    }

    @Test
    void aLookupSkipsTheDeadFrontOfAChainAndPaysForItAllTheSame() {
        IntStream.range(0, 5).forEach(n -> alice.execute(story.add, 1, 1));
        Session reader = story.begin("reader", REPEATABLE_READ);
        reader.execute(story.select, 2);
        IntStream.range(0, 3).forEach(n -> alice.execute(story.add, 1, 1));
        Story.notes(alice).charges.clear();

        assertThat(alice.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(8);
        assertThat(Story.notes(alice).charges).containsEntry("scan_version", 9);
        long prefix = summary.deadPrefixes().of(1);
        assertThat(DeadPrefixes.length(prefix)).isEqualTo(5);
        assertThat(DeadPrefixes.newestXmax(prefix)).isEqualTo(story.line(74).rawXmax());
        assertThat(reader.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(5);
    }

    @Test
    void pruningForgetsADeadFrontWhoseLinesGoToOtherRows() {
        IntStream.range(0, 6).forEach(n -> alice.execute(story.add, 1, 1));
        story.vacuum(Vacuum.Options.DEFAULT);
        IntStream.range(0, 6).forEach(n -> alice.execute(story.add, 2, 10));

        assertThat(alice.rows(story.select, 1).get(0).get(BALANCE)).isEqualTo(6);
        assertThat(alice.rows(story.select, 2).get(0).get(BALANCE)).isEqualTo(60);
    }

    private static List<Integer> linesFrom64(long word) {
        return IntStream.range(64, 128)
                .filter(line -> (word >>> line & 1) != 0)
                .boxed()
                .toList();
    }
}
