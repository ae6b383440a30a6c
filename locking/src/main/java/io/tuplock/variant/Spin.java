package io.tuplock.variant;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

/** A lock that is granted within microseconds is not worth two context switches. But a spinner keeps a core from others. */
final class Spin implements Variant {
    @Override
    public String name() {
        return "spin";
    }

    @Override
    public String description() {
        return "a waiter for a heavyweight lock polls for up to us microseconds before it sleeps";
    }

    @Override
    public Policies policies(Parameters given) {
        int micros = given.integer("us", 20, 0, 1_000_000);
        return Policies.postgres().withWaiting(wait -> {
            if (wait.spin(micros, MICROSECONDS)) {
                wait.runtime().count("spins_won", 1);
            } else {
                wait.runtime().count("spins_lost", 1);
                wait.sleep();
            }
        });
    }
}
