package io.tuplock.internal.fuzz;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.TextFiles;
import java.util.List;
import java.util.stream.Stream;

/** A cost profile: read, written and read again. */
final class CostsTarget implements Target {
    @Override
    public List<byte[]> seeds() {
        return Seeds.of(Seeds.files("**/cost/postgres.csv").stream()
                .flatMap(text -> Stream.of(text, text.replace(',', ';'), text.replace(',', '\t'))));
    }

    @Override
    public void accept(byte[] input) {
        CostProfile profile = CostProfile.parse(FILE, TextFiles.decode(FILE, input));
        Expect.readBack(
                profile.asMap(),
                () -> CostProfile.parse(FILE, profile.toText("")).asMap());
    }
}
