package io.tuplock.variant;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

/**
 * {@code fair-queue}, with a hand-over that suits how long rows are held. Each backend judges that by its own recent
 * transactions, so no state is shared but the lines.
 */
final class AdaptiveQueue extends FairQueue {
    private static final VariantState<Habit> HABIT = new VariantState<>("habit", Habit::new);
    private static final long NOT_HOLDING = -1;

    /** A row that is held briefly is raced for this often. Whoever loses so many races has met a crowd. */
    private static final int RACES = 3;

    /** After a spin in vain a backend joins some lines without spinning: twice as many each time, up to this. */
    private static final int LONGEST_REST = 256;

    private static final int MOST_BRIEF_HOLDS = 3;

    private static final class Habit {
        long heldSince = NOT_HOLDING;

        /** Goes up with each brief hold and down with each long one, so that one stall changes nothing. */
        int briefHolds;

        int racesLost;
        int lastRest;
        int restLeft;

        boolean holdsBriefly() {
            return 2 * briefHolds > MOST_BRIEF_HOLDS;
        }

        boolean spins() {
            return restLeft == 0 && !holdsBriefly();
        }
    }

    @Override
    public String name() {
        return "adaptive-queue";
    }

    @Override
    public String description() {
        return "fair-queue, but it races for a row that is held briefly, and passes its turn on at commit";
    }

    @Override
    public Policies policies(Parameters given) {
        long briefNanos = MICROSECONDS.toNanos(given.integer("brief", 20, 0, 1_000_000));
        int spinMicros = given.integer("spin", 120, 0, 1_000_000);
        return Policies.postgres()
                .withWaiting(wait -> spinAtTheHead(wait, spinMicros))
                .withCommit(steps -> {
                    steps.flush(Math.max(steps.ownRecord(), steps.latestSeen()));
                    endHold(steps.runtime(), briefNanos);
                    steps.release();
                })
                .withEvents(new Events() {
                    @Override
                    public void began(VariantRuntime runtime) {
                        runtime.local(HABIT).heldSince = NOT_HOLDING;
                    }

                    @Override
                    public void updated(VariantRuntime runtime) {
                        Habit habit = runtime.local(HABIT);
                        habit.heldSince = habit.heldSince == NOT_HOLDING ? runtime.nanoTime() : habit.heldSince;
                    }
                });
    }

    @Override
    public void takeTurn(RowQueue queue) {
        Habit habit = queue.runtime().local(HABIT);
        if (!queue.isForWrite() || !habit.holdsBriefly() || habit.racesLost++ >= RACES) {
            super.takeTurn(queue);
        }
    }

    @Override
    public void afterRow(RowChange row) {
        Habit habit = row.runtime().local(HABIT);
        habit.racesLost = 0;
        habit.restLeft -= habit.restLeft > 0 && isInLine(row.runtime()) ? 1 : 0;
        super.afterRow(row);
    }

    @Override
    boolean keepsTurnUntilCommit() {
        return true;
    }

    /** With two lanes the next is awake before the holder commits, which pays only if it need not sleep again. */
    @Override
    int lanes(VariantRuntime runtime) {
        return runtime.local(HABIT).spins() ? MOST_LANES : 1;
    }

    private static void spinAtTheHead(LockWait wait, int micros) {
        Habit habit = wait.runtime().local(HABIT);
        if (habit.spins() && isInLine(wait.runtime()) && wait.lockType().equals("transactionid")) {
            boolean won = wait.spin(micros, MICROSECONDS);
            wait.runtime().count(won ? "spins_won" : "spins_lost", 1);
            habit.lastRest = won ? habit.lastRest / 2 : Math.min(LONGEST_REST, 2 * habit.lastRest + 1);
            habit.restLeft = won ? 0 : habit.lastRest;
        }
    }

    private static void endHold(VariantRuntime runtime, long briefNanos) {
        Habit habit = runtime.local(HABIT);
        if (habit.heldSince != NOT_HOLDING) {
            int change = runtime.nanoTime() - habit.heldSince <= briefNanos ? 1 : -1;
            habit.briefHolds = Math.max(0, Math.min(MOST_BRIEF_HOLDS, habit.briefHolds + change));
        }
    }
}
