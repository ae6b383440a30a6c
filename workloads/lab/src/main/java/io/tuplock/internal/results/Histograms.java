package io.tuplock.internal.results;

import io.tuplock.internal.statistics.Bounds;
import io.tuplock.internal.statistics.Confidence;
import io.tuplock.internal.statistics.Sample;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** The latencies of runs, in nanoseconds and exact to 1%: as files keep them, and pooled over a result's runs. */
public final class Histograms {
    private static final int DIGITS = 2;
    private static final Map<String, Double> PERCENTILES =
            new TreeMap<>(Map.of("p50", 50.0, "p90", 90.0, "p99", 99.0, "p999", 99.9));

    private final List<Histogram> runs;
    private final Histogram pooled = empty();

    Histograms(List<Run> runs) {
        this.runs = runs.stream()
                .map(run -> decode(Objects.requireNonNull(run.latencyHistogram())))
                .toList();
        this.runs.forEach(pooled::add);
    }

    /** It grows if a transaction takes more than a second. */
    public static Histogram empty() {
        Histogram histogram = new Histogram(TimeUnit.SECONDS.toNanos(1), DIGITS);
        histogram.setAutoResize(true);
        return histogram;
    }

    /** It is not compressed, since zlib's output differs between JDKs, and a modelled result is one file on all. */
    public static String encode(Histogram histogram) {
        ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
        int length = histogram.encodeIntoByteBuffer(buffer);
        return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
    }

    private static Histogram decode(String text) {
        return Histogram.decodeFromByteBuffer(
                ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0);
    }

    Latency latency() {
        return Latency.ofNanos(pooled);
    }

    /**
     * Woodruff's intervals, in microseconds. The runs differ in their share of transactions below a pooled percentile,
     * and the ends of that share's interval are read back from the pooled histogram.
     */
    Map<String, Bounds> intervals(Confidence confidence) {
        Map<String, Bounds> intervals = new LinkedHashMap<>();
        PERCENTILES.forEach((name, percentile) -> {
            long value = pooled.getValueAtPercentile(percentile);
            double margin = confidence.margin(Sample.of(runs, run -> run.getPercentileAtOrBelowValue(value)));
            long low = pooled.lowestEquivalentValue(pooled.getValueAtPercentile(Math.max(0, percentile - margin)));
            intervals.put(name, new Bounds(low / 1e3, pooled.getValueAtPercentile(percentile + margin) / 1e3));
        });
        return intervals;
    }
}
