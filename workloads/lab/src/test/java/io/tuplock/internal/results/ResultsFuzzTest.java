package io.tuplock.internal.results;

import static io.tuplock.internal.testkit.Expect.FILE;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** Saved results: read, written and read again. */
class ResultsFuzzTest {
    /** Without blanks, more changes hit something that matters. */
    static Stream<byte[]> seeds() {
        return Seeds.of(
                Seeds.files("workloads/cli/src/test/resources/formats", "{measured,modelled,point-*}.json").stream()
                        .map(text -> text.replaceAll("\n *", "")));
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        Expect.takenOrRefused(input, text -> {
            Results results = ResultsJson.parse(FILE, text);
            Expect.readBack(results, () -> ResultsJson.parse(FILE, ResultsJson.format(results)));
        });
    }
}
