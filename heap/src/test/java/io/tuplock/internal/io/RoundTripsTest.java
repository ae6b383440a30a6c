package io.tuplock.internal.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class RoundTripsTest {
    @Property(seed = "1", tries = 200)
    void anyTextIsReadBackFromAnyEncodingAndLineEnding(
            @ForAll("texts") String piece,
            @ForAll @IntRange(min = 1, max = 400) int times,
            @ForAll @IntRange(max = 2) int encoding,
            @ForAll @IntRange(max = 3) int ending) {
        String text = piece.repeat(times);
        String saved = "\uFEFF"
                + text.replace("\n", List.of("\n", "\r\n", "\r", "\r\r\n").get(ending));
        Charset charset =
                Charset.forName(List.of("UTF-8", "UTF-16LE", "UTF-16BE").get(encoding));

        assertThat(TextFiles.decode("f", saved.getBytes(charset))).isEqualTo(text);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", " ", "\n", "é", "€", "😀")
                .list()
                .ofMaxSize(40)
                .map(parts -> String.join("", parts));
    }

    @Property(seed = "1", tries = 300)
    void aDurationIsReadBack(@ForAll @LongRange(max = 365) long count, @ForAll TimeUnit unit) {
        Duration duration = Duration.ofNanos(unit.toNanos(count));

        assertThat(Durations.parse(Durations.format(duration), TimeUnit.DAYS)).isEqualTo(duration);
    }
}
