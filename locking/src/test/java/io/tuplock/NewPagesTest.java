package io.tuplock;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.model.Counter;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Adding pages to a table whose only page is full, while others get in the way. */
class NewPagesTest {
    private final Wiretap tap = new Wiretap();

    @AutoClose
    private final Story story = tap.story(185);

    private final Session alice = story.session("alice");

    @Test
    void anExtenderAddsAPageForOneThatWaitsAndTheMapOffersIt() {
        tap.before("EXTEND acquireExclusive", () -> story.session("bob").execute(story.tellers.insert(), 186));

        alice.execute(story.tellers.insert(), 187);
        story.session("carol").execute(story.tellers.insert(), 188);

        assertThat(story.tellers.pageCount()).isEqualTo(4);
        assertThat(IntStream.of(186, 187, 188).mapToObj(this::blockOf)).containsExactly(1L, 3L, 2L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUpdateHoldsBothPagesWhetherOrNotTheOldOneIsFreeAtOnce(boolean busy) {
        if (busy) {
            tap.refuse("PAGE tryAcquireExclusive");
        }

        alice.execute(story.add, 1, 1);

        assertThat(blockOf(1)).isOne();
        assertThat(alice.counters().get(Counter.BUFFER_LOCK_EXCLUSIVE))
                .as("the first look, the try of the full page, and then both")
                .isEqualTo(4);
        assertThat(story.relation().buffer(1).page().logPosition())
                .isEqualTo(story.relation().buffer(0).page().logPosition())
                .isPositive();
    }

    private long blockOf(int tid) {
        List<RowVersion> versions = story.versionsOf(tid);
        return Tids.block(versions.get(versions.size() - 1).tid());
    }
}
