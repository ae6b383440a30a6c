package io.tuplock.variant;

/** Only the younger waits long for the older, so no cycle of waits for rows lasts. Rosenkrantz, Stearns and Lewis, 1978. */
final class WoundWait implements Variant {
    @Override
    public String name() {
        return "wound-wait";
    }

    @Override
    public String description() {
        return "a transaction that waits for a younger one's row makes that one fail with 40001";
    }

    @Override
    public boolean abortsTransactions() {
        return true;
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withAges().withWaiting(wait -> {
            if (wait.isForRow()) {
                for (Contender blocker : wait.blockers()) {
                    if (wait.transaction().isOlderThan(blocker)) {
                        wait.runtime().count("wounds", 1);
                        wait.abort(blocker);
                    }
                }
            }
            wait.sleep();
        });
    }
}
