package io.tuplock.variant;

/** Only the older waits for the younger, so waits for rows form no cycle. Rosenkrantz, Stearns and Lewis, 1978. */
final class WaitDie implements Variant {
    @Override
    public String name() {
        return "wait-die";
    }

    @Override
    public String description() {
        return "a transaction fails with 40001 rather than wait for an older one's row";
    }

    @Override
    public boolean abortsTransactions() {
        return true;
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withAges().withWaiting(wait -> {
            Contender me = wait.transaction();
            if (wait.isForRow() && wait.blockers().stream().anyMatch(blocker -> blocker.isOlderThan(me))) {
                wait.runtime().count("deaths", 1);
                wait.giveUp();
            }
            wait.sleep();
        });
    }
}
