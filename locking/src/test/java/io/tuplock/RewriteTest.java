package io.tuplock;

import static io.tuplock.Story.failsWith;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.SHARE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.table.Census;
import io.tuplock.internal.table.Rewrite;
import io.tuplock.model.SqlState;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** VACUUM FULL's copy of a table. */
class RewriteTest {
    @AutoClose
    private final Story story = Story.scanned("master", 3);

    private final Session alice = story.session("alice");
    private final Table copy =
            story.db.createTable("copy", story.tellers.columns().toArray(Column[]::new));

    @Test
    void deadVersionsAreLeftBehindAndTheRestFrozen() {
        alice.execute(story.add, 1, 1);
        alice.execute(story.delete, 2);
        alice.execute(story.lock(SHARE), 3);

        assertThat(rewrite())
                .containsExactly(
                        "(0,1) xmin=3 xmax=0 ctid=(0,1) infomask=0B01 infomask2=0004 [3, 1, 0, null]",
                        "(0,2) xmin=4 xmax=0 ctid=(0,2) infomask=2B01 infomask2=0004 [1, 1, 1, null]");
    }

    @Test
    void whatAnOldSnapshotSeesIsKeptWithItsChainButNotAsHot() {
        alice.execute(story.delete, 1);
        Session reader = story.begin("reader", REPEATABLE_READ);
        reader.execute(story.db.createTable("other").select());
        alice.execute(story.add, 2, 1);
        alice.execute(story.add, 2, 1);
        alice.execute(story.delete, 3);

        assertThat(rewrite())
                .containsExactly(
                        "(0,1) xmin=3 xmax=5 ctid=(0,3) infomask=0701 infomask2=0004 [2, 1, 0, null]",
                        "(0,3) xmin=5 xmax=6 ctid=(0,4) infomask=2501 infomask2=0004 [2, 1, 1, null]",
                        "(0,4) xmin=6 xmax=0 ctid=(0,4) infomask=2901 infomask2=0004 [2, 1, 2, null]",
                        "(0,2) xmin=3 xmax=7 ctid=(0,2) infomask=0701 infomask2=2004 [3, 1, 0, null]");
    }

    @Test
    void theCopyIsCountedWithoutTheVersionsThatOnlyOldSnapshotsSee() {
        story.begin("reader", REPEATABLE_READ)
                .execute(story.db.createTable("other").select());
        alice.execute(story.delete, 3);

        assertThat(rewrite()).hasSize(3);
        assertThat(Internals.relation(copy).census()).isEqualTo(new Census(1, 2, 0));
    }

    @Test
    void aCancelStopsIt() {
        alice.cancel();

        failsWith(SqlState.QUERY_CANCELED, this::rewrite);
    }

    private List<String> rewrite() {
        new Rewrite(
                        Internals.backend(alice).heap(),
                        story.relation(),
                        Internals.relation(copy),
                        UnaryOperator.identity())
                .run();
        return story.db.versions(copy, row -> true).stream()
                .map(RowVersion::toString)
                .toList();
    }
}
