package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.explore.Schedule;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ScheduleFileTest {
    private static final Spec SPEC = SpecParser.parse("a.spec", "session a step x { END } session b step y { END }");

    @Property(seed = "1", tries = 200)
    void aScheduleIsReadBack(
            @ForAll @Size(max = 20) List<@IntRange(max = 40_000) Integer> numbers,
            @ForAll Scenario.Language language,
            @ForAll Fault.Kind kind,
            @ForAll @Chars({'a', ' ', '#', ':', '{', '"', 'é'}) @StringLength(max = 8) String text) {
        String words = text.strip();
        Schedule schedule = new Schedule(
                numbers.stream().map(n -> new Schedule.Turn(n % 2, n / 2)).toList());
        ScheduleFile saved = new ScheduleFile(
                words, new Finding(new Scenario(words, language, SPEC), schedule, new Fault(kind, words)));

        String pasted = saved.format().replace("# ", "#\u00A0");

        assertThat(ScheduleFile.parse("a.schedule", saved.format())).isEqualTo(saved);
        assertThat(ScheduleFile.parse("a.schedule", pasted)).isEqualTo(saved);
    }

    @Test
    void aStepThatRunsTwiceIsSavedUnderANameThatNoOtherHas() {
        Spec spec = SpecParser.parse("a.spec", "session s step a {} step a$2 {} permutation a a a$2");

        assertThat(Scenario.of("a", Scenario.Language.SQL, spec)
                        .get(0)
                        .spec()
                        .sessions()
                        .get(0)
                        .steps())
                .extracting(Spec.Step::name)
                .containsExactly("a", "a$2", "a$2$2");
    }
}
