package io.tuplock.internal.fuzz;

import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.verify.Depth;
import io.tuplock.internal.verify.ScheduleFile;
import io.tuplock.internal.verify.Verifier;
import io.tuplock.variant.Variants;
import java.util.List;
import java.util.stream.Stream;

/** A schedule: read, written and read again, and replayed under master, in which it must find no fault. */
final class ScheduleTarget implements Target {
    private static final String OTHER_ACTIONS = "begin, savepoint, for-share all nowait, rollback-to, insert 5,"
            + " release, rekey 2, for-key-share 1 skip-locked, commit, vacuum, begin-repeatable-read, read all,"
            + " delete 3, for-update 1, for-no-key-update 2, rollback";

    private final Verifier verifier = new Verifier(() -> Variants.create("master"), Depth.DEFAULT);

    @Override
    public List<byte[]> seeds() {
        return Seeds.of(Seeds.files("**.schedule").stream()
                .flatMap(text -> Stream.of(text, text.replace("{ update 1 }", "{ " + OTHER_ACTIONS + " }"))));
    }

    @Override
    public void accept(byte[] input) {
        ScheduleFile saved = ScheduleFile.parse(FILE, TextFiles.decode(FILE, input));
        Expect.readBack(
                saved.format(), () -> ScheduleFile.parse(FILE, saved.format()).format());
        if (saved.finding().scenario().language() == Scenario.Language.ACTIONS) {
            verifier.replay(saved.finding()).fault().ifPresent(fault -> {
                throw new AssertionError("master is blamed for " + fault);
            });
        }
    }
}
