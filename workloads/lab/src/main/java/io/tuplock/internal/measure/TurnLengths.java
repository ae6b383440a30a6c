package io.tuplock.internal.measure;

import java.time.Duration;
import java.util.List;

/**
 * Cuts a run into the turns that arms take on one table.
 *
 * <p>Pages fill and are pruned every few thousand transactions, and the shorter the turns, the more alike the arms find
 * them. But a turn's end empties the queues, so it must last far longer than any transaction. One that is cut short shows
 * as about a turn long, and so lengthens the next.
 */
final class TurnLengths {
    private static final int LEAST_FOR_EACH_CLIENT = 12;
    private static final int TIMES_THE_LONGEST_TRANSACTION = 3;

    /** Until something is known of the transactions. */
    private static final int FIRST_FOR_EACH_CLIENT = 50;

    private static final Duration FIRST_DURATION = Duration.ofMillis(5);

    private final Length whole;
    private final int clients;

    /** In transactions or in nanoseconds, as the run is given. */
    private final long total;

    private long left;

    TurnLengths(Length whole, int clients) {
        this.whole = whole;
        this.clients = clients;
        total = whole instanceof Length.InAll all
                ? all.transactions()
                : Math.max(1, whole.duration().toNanos());
        left = total;
    }

    boolean hasNext() {
        return left > 0;
    }

    /** The length of every arm's turn in the next pass, given what the arms have done so far. */
    Length next(List<Harvest> harvests) {
        if (whole instanceof Length.EachClient) {
            // Its clients end one by one, and in parts it would have several such ends.
            left = 0;
            return whole;
        }
        long wanted = harvests.stream().mapToLong(this::enoughFor).max().orElseThrow();
        long size = Math.max(1, Math.min(wanted, total / 2));
        size = left < 2 * size ? left : size;
        left -= size;
        return whole instanceof Length.InAll ? new Length.InAll(size) : new Length.Time(Duration.ofNanos(size));
    }

    private long enoughFor(Harvest harvest) {
        boolean counts = whole instanceof Length.InAll;
        if (harvest.succeeded == 0) {
            long first = counts ? (long) FIRST_FOR_EACH_CLIENT * clients : FIRST_DURATION.toNanos();
            return Math.max(first, total - left);
        }
        double nanosEach = harvest.timeline.seconds() * 1e9 / (harvest.succeeded + harvest.failed + harvest.retries);
        double nanos = Math.max(
                nanosEach * LEAST_FOR_EACH_CLIENT * clients,
                (double) TIMES_THE_LONGEST_TRANSACTION * harvest.latencies.getMaxValue());
        return Math.round(counts ? nanos / nanosEach : nanos);
    }
}
