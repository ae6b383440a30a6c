package io.tuplock.internal.pgbench.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
    static ScriptExpr parse(String text) {
        return ScriptExprReader.parse(text, new Place("f.sql", 3, 8));
    }

    static Stream<String> recordedAnswers() throws IOException {
        try (InputStream in = ExpressionsTest.class.getResourceAsStream("pgbench-18.txt")) {
            return new String(in.readAllBytes(), UTF_8).lines().filter(line -> !line.startsWith("#"));
        }
    }

    @ParameterizedTest
    @MethodSource("recordedAnswers")
    void answersAsPgbenchDoes(String line) {
        String[] sides = line.split(" => ", 2);
        assertThat(answer(sides[0])).isEqualTo(sides[1]);
    }

    private static String answer(String question) {
        String[] parts = question.split(" where v=", 2);
        String text = parts[0];
        Variables scope = new Variables(1);
        scope.setText("v", parts[parts.length - 1]);
        Map.of("s", "abc", "b", "of", "n", "Null", "d", "1e2", "i", " +12 ").forEach(scope::setText);
        try {
            Value value = parse(text).evaluate(scope);
            return value instanceof Value.Null ? "null" : value.type() + " " + value.text();
        } catch (EvaluationException e) {
            return e.getMessage().replaceFirst("; give it.*", "");
        } catch (BadInputException e) {
            return "refused";
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 +              | f.sql:3:11: the expression ends too early
            1 2              | f.sql:3:10: syntax error at "2"
            1 + scale        | f.sql:3:12: syntax error at "scale"; a variable begins with a colon
            2 * nosuch(1)    | f.sql:3:12: unknown function "nosuch"
            abs(1, 2)        | f.sql:3:8: abs() takes 1 argument, not 2
            1 < 2 < 3        | f.sql:3:14: comparisons cannot be chained; join them with AND
            1 -- one row     | f.sql:3:17: syntax error; a comment cannot share a line with an expression
            """)
    void namesThePlaceAndCauseOfAMistake(String text, String message) {
        assertThatThrownBy(() -> parse(text)).hasMessage(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "-", "1+", "abs(", "not "})
    void refusesNestingPastTheLimit(String level) {
        assertThatThrownBy(() -> parse(level.repeat(20_000) + "1")).hasMessageContaining("limit of 200 levels");
    }

    @Test
    void hashesWithTheDefaultSeedWhenGivenNone() {
        Variables scope = new Variables(1);
        scope.set("default_seed", Value.of(5432));
        assertThat(parse("hash(10)").evaluate(scope)).isEqualTo(Value.of(-5817877081768721676L));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 17, 256, 1000})
    void permuteIsAPermutation(int size) {
        assertThat(IntStream.range(0, size)
                        .map(i -> (int) Hashes.permute(i, size, 42))
                        .sorted())
                .containsExactlyElementsOf(IntStream.range(0, size).boxed().toList());
    }

    @Test
    void permuteScattersWrapsAndDependsOnItsSeed() {
        assertThat(IntStream.range(0, 1000).filter(i -> Hashes.permute(i, 1000, 1) == Hashes.permute(i, 1000, 2)))
                .hasSizeLessThan(10);
        assertThat(Hashes.permute(-3, 1000, 1)).isEqualTo(Hashes.permute(997, 1000, 1));
        assertThat(Hashes.permute(5, Long.MAX_VALUE, 1)).isGreaterThan(1L << 32);
    }
}
