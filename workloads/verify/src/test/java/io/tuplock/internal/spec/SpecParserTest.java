package io.tuplock.internal.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.spec.Spec.Marker;
import io.tuplock.internal.spec.Spec.Permutation;
import io.tuplock.internal.spec.Spec.Step;
import java.nio.charset.Charset;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecParserTest {
    private static final String TEXT = """
            # A comment, with a { in it.
            setup { CREATE TABLE t (v text); }
            setup { }
            teardown { DROP TABLE t; }
            session s1
            setup {BEGIN}
            step Setup {\t SELECT '# é';
              SELECT 2;\t}
            teardown { END }
            session "s ""2\"""
            step "step" { SELECT 3 }
            step größe$1 { SELECT 4 }
            step idle { }
            permutation Setup(*, "step", größe$1 notices 2)
              "step" Setup größe$1
            """;

    private static Spec parse(String text) {
        return SpecParser.parse("a.spec", text);
    }

    @Test
    void aMarkerMustNameAStepOfItsPermutation() {
        assertThatThrownBy(() -> SpecParser.parse(
                        "x", "session s step a { } session t step b { } step c { } permutation a(b) c"))
                .hasMessageContaining("undefined blocking step \"b\" referenced in permutation step \"a\"");
    }

    @Test
    void readsEveryPartOfTheGrammar() {
        Spec spec = parse(TEXT);
        Step quoted = new Step("step", 1, "SELECT 3");
        Step named = new Step("größe$1", 1, "SELECT 4");

        assertThat(spec.setup()).containsExactly("CREATE TABLE t (v text);", "");
        assertThat(spec.sessions().get(0).steps()).containsExactly(new Step("Setup", 0, "SELECT '# é';\n  SELECT 2;"));
        assertThat(spec.sessions().get(0).teardown()).contains("END");
        assertThat(spec.sessions().get(1).name()).isEqualTo("s \"2\"");
        assertThat(spec.permutations().get(0).names()).isEqualTo("Setup step Setup größe$1");
        assertThat(spec.permutations().get(0).entries().get(0).markers())
                .containsExactly(new Marker.Waiting(), new Marker.After(quoted), new Marker.Notices(named, 2));
        assertThat(spec.unusedSteps()).map(Step::name).containsExactly("idle");
    }

    @Test
    void readsBackWhatItWrites() {
        assertThat(parse(SpecWriter.write(parse(TEXT)))).isEqualTo(parse(TEXT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedOnWindowsIsTheSameSpec(String charset) {
        byte[] saved = ("\uFEFF" + TEXT.strip().replace("\n", "\r\n")).getBytes(Charset.forName(charset));
        assertThat(parse(TextFiles.decode("a.spec", saved))).isEqualTo(parse(TEXT));
    }

    @Test
    void keywordsMayBeInAnyCase() {
        assertThat(parse("SETUP {x} Session a STEP b {y} PERMUTATION b\u00A0Permutation b b"))
                .isEqualTo(parse("setup {x} session a step b {y} permutation b permutation b b"));
    }

    @Test
    void withoutPermutationsEveryInterleavingRunsLowestSessionFirst() {
        Spec spec = parse("session s step a {} step b {} session t step x {} step y {}");
        assertThat(Permutations.of(spec).map(Permutation::names))
                .containsExactly("a b x y", "a x b y", "a x y b", "x a b y", "x a y b", "x y a b");
    }

    @Test
    void tooManyInterleavingsOrSessionsAreRefused() {
        assertThatThrownBy(() -> Permutations.of(parse(sessions(10)))).hasMessageContaining("1000000 interleavings");
        assertThatThrownBy(() -> parse(sessions(101))).hasMessage("a.spec:101:1: a spec can have at most 100 sessions");
    }

    private static String sessions(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "session s" + i + " step a" + i + " {}\n")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                       | 1:1: expected "session", but found the end of the file
            session s~step a { SELECT 1              | 2:8: this { has no closing }
            session s~step a { SELECT '{}' }         | 2:20: unexpected character "'"; SQL ends at its first }
            session s~step a {}~step a {}            | 3:6: there is already a step named "a"
            session s~step a SELECT                  | 2:8: expected SQL in braces, but found "SELECT"
            session s~step step {}                   | 2:6: expected a name for the step, but found "step"
            session "s~step a {}                     | 1:9: this quoted name does not end on its line
            session s~step a {}~permutation a A      | 3:15: there is no step named "A"
            session s~step a {}~permutation a(*      | 3:16: expected "," or ")", but found the end of the file
            session s~step a {}~permutation a(a)     | 3:15: step "a" cannot wait for a step of its own session
            session s~step a {}~permutation a~step b | 4:1: expected a step's name or "permutation", but found "step"
            """)
    void aMistakeIsNamedWithItsPlace(String text, String message) {
        assertThatThrownBy(() -> parse(text.replace('~', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessage("a.spec:" + message);
    }

    @Property(seed = "1", tries = 300)
    void aDamagedSpecIsReadOrRefusedWithAPlace(@ForAll @IntRange(max = 250) int at, @ForAll char replacement) {
        String text = TEXT.substring(0, at) + replacement + TEXT.substring(at + 1);
        try {
            Spec spec = parse(text);
            assertThat(parse(SpecWriter.write(spec))).isEqualTo(spec);
        } catch (BadInputException e) {
            assertThat(e).hasMessageMatching("(?s)a\\.spec:\\d+:\\d+: .+");
        }
    }
}
