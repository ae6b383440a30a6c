package io.tuplock.internal.cost;

import static io.tuplock.internal.testkit.Expect.FILE;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A cost profile: read, written and read again. */
class CostFileFuzzTest {
    static Stream<byte[]> seeds() {
        return Seeds.of(Seeds.files("workloads/sim/src/main/resources", "postgres.csv").stream()
                .flatMap(text -> Stream.of(text, text.replace(',', ';'), text.replace(',', '\t'))));
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        Expect.takenOrRefused(input, text -> use(text));
    }

    private static void use(String text) {
        CostProfile profile = CostProfile.parse(FILE, text);
        Expect.readBack(
                profile.asMap(),
                () -> CostProfile.parse(FILE, profile.toText("")).asMap());
    }
}
