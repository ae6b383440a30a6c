package io.tuplock;

import static io.tuplock.Story.TID;
import static io.tuplock.Story.failsWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.table.Census;
import io.tuplock.internal.table.Relation;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The counts from which the planner estimates. The table has 400 rows on three pages. */
class CensusTest {
    @AutoClose
    private final Story story = Story.keyed("master", 400);

    private final Relation relation = story.relation();
    private final Session alice = story.session("alice");

    @Test
    void analyzeTakesOnlyItsOwnOpenChangesAsMade() {
        alice.execute(story.delete, 1);
        alice.begin();
        alice.execute(story.delete, 200);
        alice.execute(story.tellers.insert(), 401);
        Session bob = story.begin("bob");
        bob.execute(story.delete, 380);
        bob.execute(story.tellers.insert(), 402);
        List<Integer> seen = new ArrayList<>();
        Story.notes(alice).charges.clear();

        Census.take(Internals.backend(alice).heap(), relation, row -> seen.add(row.getInt(TID)));

        assertThat(seen).hasSize(399).contains(2, 185, 380, 401).doesNotContain(1, 200, 402);
        assertThat(relation.census()).isEqualTo(new Census(3, 399, 0));
        assertThat(Story.notes(alice).charges).containsEntry("scan_version", 402);
    }

    @Test
    void aCancelledAnalyzeRecordsNothing() {
        failsWith(
                SqlState.QUERY_CANCELED,
                () -> Census.take(Internals.backend(alice).heap(), relation, row -> alice.cancel()));

        assertThat(relation.census()).isNull();
    }

    @Test
    void vacuumTakesNoOpenChangeAsMade() {
        alice.execute(story.delete, 1);
        Session bob = story.begin("bob");
        bob.execute(story.delete, 380);
        bob.execute(story.delete, 381);
        bob.execute(story.tellers.insert(), 401);

        alice.vacuum(story.tellers);

        assertThat(relation.census()).isEqualTo(new Census(3, 399, 2));
    }

    @Test
    void vacuumLeavesOutThePagesThatItCutsOff() {
        alice.execute(story.tellers.delete().where((row, args) -> row.getInt(TID) > 370));

        alice.vacuum(story.tellers);

        assertThat(relation.census()).isEqualTo(new Census(2, 370, 2));
        assertThat(story.engine().storage().peekPageCount()).isEqualTo(2);
    }
}
