package io.tuplock.internal.sim;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.runtime.Step;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A cost profile in ticks. Whole numbers keep a step of 1.75 ns exact enough, and every JVM's sums the same. */
final class Prices {
    /** There are 2^10 ticks in a nanosecond. */
    static final int TICK_BITS = 10;

    final long latch;
    final long latchQueue;
    final long cacheLineTransfer;
    final long cacheLineOverlapped;
    final long sharedRest;
    final long wakeCall;
    final long interruptIdleCore;
    final long sleepCall;
    final long contextSwitch;
    final long wakeIdleCore;
    final long wakeBySignal;
    final long firstSleep;
    final long timeSliceNanos;
    final long migrationNanos;
    final long coldSpanNanos;
    final long sleeperCreditNanos;
    final double firstSlowdown;
    final double slowdownPerTask;
    final double slowdownByMove;
    final double mostSlowdown;
    final long firstStatement;
    final long serverRoundTrip;
    final long clientRoundTrip;
    final long clientPoll;

    private final CostProfile profile;
    private final long[] steps;
    private final Map<String, Long> variantSteps = new HashMap<>();

    Prices(CostProfile profile) {
        this.profile = profile;
        steps = Arrays.stream(Step.values())
                .mapToLong(step -> ticks(profile.nanos(step)))
                .toArray();
        latch = ticks(profile.nanos(MachineCost.PAGE_LOCK));
        latchQueue = ticks(profile.nanos(MachineCost.LATCH_QUEUE));
        cacheLineTransfer = ticks(profile.nanos(MachineCost.CACHE_LINE_TRANSFER));
        cacheLineOverlapped = ticks(profile.nanos(MachineCost.CACHE_LINE_OVERLAPPED));
        sharedRest = ticks(profile.nanos(MachineCost.SHARED_REST));
        wakeCall = ticks(profile.nanos(MachineCost.WAKE_CALL));
        interruptIdleCore = ticks(profile.nanos(MachineCost.INTERRUPT_IDLE_CORE));
        sleepCall = ticks(profile.nanos(MachineCost.SLEEP_CALL));
        contextSwitch = ticks(profile.nanos(MachineCost.CONTEXT_SWITCH));
        wakeIdleCore = ticks(profile.nanos(MachineCost.WAKE_IDLE_CORE));
        wakeBySignal = ticks(profile.nanos(MachineCost.WAKE_BY_SIGNAL));
        firstSleep = ticks(profile.nanos(MachineCost.FIRST_SLEEP));
        timeSliceNanos = (long) Math.ceil(profile.nanos(MachineCost.TIME_SLICE));
        migrationNanos = Math.round(profile.nanos(MachineCost.MIGRATION_COST));
        coldSpanNanos = Math.round(profile.nanos(MachineCost.COLD_SPAN));
        sleeperCreditNanos = Math.round(profile.nanos(MachineCost.SLEEPER_CREDIT));
        firstSlowdown = profile.nanos(MachineCost.COLD_FIRST) / (double) Math.max(1, coldSpanNanos);
        slowdownPerTask = profile.nanos(MachineCost.COLD_PER_TASK) / (double) Math.max(1, coldSpanNanos);
        slowdownByMove = profile.nanos(MachineCost.COLD_MOVE) / (double) Math.max(1, coldSpanNanos);
        mostSlowdown = profile.nanos(MachineCost.COLD_LIMIT) / (double) Math.max(1, coldSpanNanos);
        firstStatement = ticks(profile.nanos(MachineCost.FIRST_STATEMENT));
        serverRoundTrip = ticks(profile.nanos(MachineCost.SERVER_ROUND_TRIP));
        clientRoundTrip = ticks(profile.nanos(MachineCost.CLIENT_ROUND_TRIP));
        clientPoll = ticks(profile.nanos(MachineCost.CLIENT_POLL));
    }

    long of(Step step) {
        return steps[step.ordinal()];
    }

    long ofVariantStep(String name) {
        Long price = variantSteps.get(name);
        if (price == null) {
            price = ticks(profile.nanos(CostProfile.VARIANT_PREFIX + name));
            variantSteps.put(name, price);
        }
        return price;
    }

    Set<String> chargedVariantSteps() {
        return variantSteps.keySet();
    }

    static long nanos(long ticks) {
        return ticks >> TICK_BITS;
    }

    static long ticks(double nanos) {
        return Math.round(nanos * (1 << TICK_BITS));
    }
}
