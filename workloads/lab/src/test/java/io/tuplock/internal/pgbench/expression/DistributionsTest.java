package io.tuplock.internal.pgbench.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each function's draws from 1 to 10, against the weights that pgbench's manual gives. */
class DistributionsTest {
    private static final int SIZE = 10;

    @Test
    void uniform() {
        assertFollows("random(1, 10)", i -> 1);
    }

    @Test
    void exponential() {
        assertFollows("random_exponential(1, 10, 3.0)", i -> Math.exp(-0.3 * (i - 1)) - Math.exp(-0.3 * i));
    }

    @Test
    void gaussian() {
        NormalDistribution normal = new NormalDistribution();
        assertFollows("random_gaussian(1, 10, 2.5)", i -> normal.probability((i - 6) * 0.5, (i - 5) * 0.5));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.001, 1.2, 3})
    void zipfian(double s) {
        assertFollows("random_zipfian(1, 10, " + s + ")", i -> Math.pow(i, -s));
    }

    @Test
    void theSteepestZipfianAlwaysGivesTheFirstValue() {
        Variables scope = new Variables(1);
        ScriptExpr draw = ExpressionsTest.parse("random_zipfian(5, 4000000000000, 1000)");
        assertThat(IntStream.range(0, 1000).mapToLong(i -> draw.evaluate(scope).asInt()))
                .containsOnly(5L);
    }

    private static void assertFollows(String text, IntToDoubleFunction weight) {
        Variables scope = new Variables(7);
        ScriptExpr draw = ExpressionsTest.parse(text);
        long[] counts = new long[SIZE];
        for (int i = 0; i < 100_000; i++) {
            counts[(int) draw.evaluate(scope).asInt() - 1]++;
        }
        double[] expected = IntStream.rangeClosed(1, SIZE).mapToDouble(weight).toArray();
        assertThat(new ChiSquareTest().chiSquareTest(expected, counts)).isGreaterThan(0.001);
    }
}
