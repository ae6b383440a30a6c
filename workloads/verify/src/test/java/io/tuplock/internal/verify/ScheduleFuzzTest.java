package io.tuplock.internal.verify;

import static io.tuplock.internal.testkit.Expect.FILE;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.testkit.Expect;
import io.tuplock.internal.testkit.Seeds;
import io.tuplock.variant.Variants;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A schedule: read, written and read again, and replayed under master, in which it must find no fault. */
class ScheduleFuzzTest {
    private static final String OTHER_ACTIONS = "begin, savepoint, for-share all nowait, rollback-to, insert 5,"
            + " release, rekey 2, for-key-share 1 skip-locked, commit, vacuum, begin-repeatable-read, read all,"
            + " delete 3, for-update 1, for-no-key-update 2, rollback";

    static Stream<byte[]> seeds() {
        return Seeds.of(Seeds.files("workloads/cli/src/test/resources/formats", "*.schedule").stream()
                .flatMap(text -> Stream.of(text, text.replace("{ update 1 }", "{ " + OTHER_ACTIONS + " }"))));
    }

    @MethodSource("seeds")
    @FuzzTest
    void anyInput(byte[] input) {
        Expect.takenOrRefused(input, text -> use(text));
    }

    private static void use(String text) {
        ScheduleFile saved = ScheduleFile.parse(FILE, text);
        Expect.readBack(
                saved.format(), () -> ScheduleFile.parse(FILE, saved.format()).format());
        if (saved.finding().scenario().language() == Scenario.Language.ACTIONS) {
            assertThat(Replay.of(saved.finding(), Variants.factory("master")).fault())
                    .isEmpty();
        }
    }
}
