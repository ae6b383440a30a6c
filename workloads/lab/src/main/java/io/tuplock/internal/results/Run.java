package io.tuplock.internal.results;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one arm did in one round, after the warm-up. Only a run that passed its checks has one.
 *
 * @param transactions those that ended as the workload meant them to; {@code failed} ones ran out of tries
 * @param latencyHistogram see {@link Histograms}. Files of format 1 have none
 * @param counters totals over the transactions, by counter label
 * @param conflictCounters some of the same, over only the transactions that met a conflict
 * @param timeSplitMicros where a client's time went, per transaction: {@link #WORK}, {@link #RUN_QUEUE}, and
 *     PostgreSQL's wait events by name. Empty on threads
 * @param figures anything else by name, such as {@link #LONGEST_WAIT_MICROS} and a workload's own
 */
public record Run(
        long seed,
        long transactions,
        long failed,
        long retries,
        double seconds,
        double tps,
        Latency latencyMicros,
        @Nullable String latencyHistogram,
        Map<String, Long> counters,
        Map<String, Long> conflictCounters,
        Map<String, Double> timeSplitMicros,
        Map<String, Double> figures,
        List<Moment> timeline) {
    public static final String WORK = "work";
    public static final String RUN_QUEUE = "run queue";

    /** The longest that a transaction spent waiting for rows. */
    public static final String LONGEST_WAIT_MICROS = "longest_wait_micros";

    /** How often a row was updated or deleted ahead of a backend that had been waiting for it longer. */
    public static final String OVERTAKES = "overtakes";

    /** The share of their time, from 0 to 1, for which the client program's threads were busy. */
    public static final String CLIENT_BUSY_SHARE = "client_busy_share";

    /** The modelled machine's context switches, those of the client threads included. */
    public static final String CONTEXT_SWITCHES_PER_SECOND = "context_switches_per_second";

    /** Under a latency limit, the transactions that succeeded after it, and those that were not begun. */
    public static final String LATE = "late";

    public static final String SKIPPED = "skipped";

    /** The transactions in which {@code --check-history} found no anomaly. */
    public static final String HISTORY = "history_transactions";

    /** Before a line that says how a statement reaches a table, once the tables are loaded. */
    public static final String PLAN = "plan ";

    /** Before anything else that a benchmark reports beside its counters. */
    public static final String PROFILED = "profiled ";
    /** Before a wait event: the share of the backends' time for which pg_stat_activity shows it. */
    public static final String WAIT_SHARE = "wait_share ";

    /** Before a statement: the rows that it returned or changed, in tries that succeeded. */
    public static final String ROWS = "rows ";

    /** Before a statement: how often it ran in those tries. Without this figure, it ran once in each transaction. */
    public static final String EXECUTIONS = "executions ";

    /** Before a variant's own step: it was charged, with a price or without one. */
    public static final String PRICED = "priced ";

    public static final String UNPRICED = "unpriced ";

    /** The transactions so far and the pages in all tables, some seconds after the warm-up. */
    public record Moment(double seconds, long transactions, long pages) {}

    /** Zero if the run has no such figure. */
    public double figure(String name) {
        return figures.getOrDefault(name, 0.0);
    }

    /** What follows the prefix, in the name of each figure that has it. */
    public Stream<String> figuresUnder(String prefix) {
        return figures.keySet().stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()));
    }

    /** The tables' pages at the end. */
    public long finalPages() {
        return timeline.isEmpty() ? 0 : timeline.get(timeline.size() - 1).pages();
    }

    /** The tables' pages at the moment nearest to a share, from 0 to 1, of the run. */
    public long pagesAt(double share) {
        return timeline.stream()
                .min(Comparator.comparingDouble(moment -> Math.abs(moment.seconds() - share * seconds)))
                .map(Moment::pages)
                .orElse(0L);
    }

    /** By how many percent the second half of the run was faster than the first. */
    public double drift() {
        Moment before = new Moment(0, 0, 0);
        for (Moment after : timeline) {
            if (after.seconds() >= seconds / 2 && after.seconds() > before.seconds()) {
                double share = (seconds / 2 - before.seconds()) / (after.seconds() - before.seconds());
                double firstHalf = before.transactions() + share * (after.transactions() - before.transactions());
                return firstHalf == 0 ? 0 : 100 * ((transactions - firstHalf) / firstHalf - 1);
            }
            before = after;
        }
        return 0;
    }
}
