package io.tuplock.internal.servers;

import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.results.Histograms;
import io.tuplock.internal.results.Run;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What pgbench's {@code --log} tells of the transactions that began after a warm-up. Times are in microseconds. */
final class PgbenchLog {
    /** A line: the client, its count, the latency, "failed" or "skipped", the script, when it ended, and perhaps its lag and retries. */
    private record Entry(long began, long ended, boolean succeeded, boolean skipped, long retries) {}

    private final Conditions conditions;
    private final Histogram latencies = Histograms.empty();
    private final long start;
    private final long end;
    private long earliest = Long.MAX_VALUE;
    private long latest;
    private long succeededInAll;
    private long inFirstHalf;
    private long failed;
    private long skipped;
    private long late;
    private long retries;

    /** With no length, all is measured up to the last transaction's end. With one, no later than {@code over}. */
    PgbenchLog(List<Path> files, Duration warmUp, @Nullable Duration length, long over, Conditions conditions) {
        this.conditions = conditions;
        read(files, entry -> {
            earliest = Math.min(earliest, entry.began());
            latest = Math.max(latest, entry.ended());
        });
        start = Math.min(earliest, latest) + warmUp.toNanos() / 1000;
        end = length == null ? latest + 1 : Math.min(over, start + length.toNanos() / 1000);
        read(files, this::count);
    }

    private void read(List<Path> files, Consumer<Entry> reader) {
        for (Path file : files) {
            try (Stream<String> lines = Files.lines(file)) {
                lines.map(this::parse).forEach(reader);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Entry parse(String line) {
        String[] fields = line.split(" ", -1);
        boolean succeeded = Character.isDigit(fields[2].charAt(0));
        long ended = Long.parseLong(fields[4]) * 1_000_000 + Long.parseLong(fields[5]);
        int retriesAt = conditions.rate() > 0 ? 7 : 6;
        return new Entry(
                ended - (succeeded ? Long.parseLong(fields[2]) : 0),
                ended,
                succeeded,
                fields[2].equals("skipped"),
                fields.length > retriesAt ? Long.parseLong(fields[retriesAt]) : 0);
    }

    private void count(Entry entry) {
        succeededInAll += entry.succeeded() ? 1 : 0;
        if (entry.began() < start || entry.began() >= end) {
            return;
        }
        retries += entry.retries();
        if (entry.succeeded()) {
            long nanos = Math.max(
                    0,
                    1000 * (entry.ended() - entry.began()) - conditions.think().toNanos());
            latencies.recordValue(nanos);
            late += nanos > conditions.latencyLimit().toNanos() ? 1 : 0;
            inFirstHalf += entry.began() - start < (end - start) / 2 ? 1 : 0;
        } else if (entry.skipped()) {
            skipped++;
        } else {
            failed++;
        }
    }

    /** The tables are looked at only before and after, so half-way they are taken to be half-way between. */
    List<Run.Moment> timeline(long pagesBefore, long pagesAfter) {
        return List.of(
                new Run.Moment(0, 0, pagesBefore),
                new Run.Moment(seconds() / 2, inFirstHalf, (pagesBefore + pagesAfter) / 2),
                new Run.Moment(seconds(), succeeded(), pagesAfter));
    }

    double seconds() {
        return Math.max(1, end - start) / 1e6;
    }

    long succeeded() {
        return latencies.getTotalCount();
    }

    /** The warm-up's too, and any after the end. */
    long succeededInAll() {
        return succeededInAll;
    }

    long failed() {
        return failed;
    }

    long skipped() {
        return skipped;
    }

    long late() {
        return late;
    }

    long retries() {
        return retries;
    }

    Histogram latencies() {
        return latencies;
    }
}
