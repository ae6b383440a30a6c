package io.tuplock.lab.jcstress;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MeetingTallyTest {
    @Test
    void aTestWhoseActorsTookTurnsIsUntested() {
        MeetingTally tally = new MeetingTally(List.of());
        tally.expect("a.b.NeverRan");
        tally.add("a.b.Apart", "apart, master: 1", 500);
        tally.add("a.b.Met", "met, master: 1", 1);

        assertThat(tally.untested(true)).containsExactly("Apart", "NeverRan");
        assertThat(tally.untested(false)).containsExactly("NeverRan");
    }

    @Test
    void eachVariantThatWasAskedForMustHaveMet() {
        MeetingTally tally = new MeetingTally(List.of("master", "spin:us=5", "mine"));
        tally.add("Rows", "met, master: 1", 9);
        tally.add("Rows", "apart, spin:us=5: 1", 9);
        tally.add("Latch", "met, 1, 1", 9);

        assertThat(tally.untested(true)).containsExactly("Rows under mine", "Rows under spin:us=5");
    }
}
