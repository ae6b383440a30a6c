package example;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;

/** A short transaction ends within microseconds, so whoever waits for it spins first. Those further back sleep at once. */
public final class Patient implements Variant {
    @Override
    public String name() {
        return "patient";
    }

    @Override
    public String description() {
        return "a waiter for a transaction polls for up to us microseconds before it sleeps";
    }

    @Override
    public Policies policies(Parameters given) {
        int micros = given.integer("us", 20, 0, 1_000_000);
        return Policies.postgres().withWaiting(wait -> {
            if (wait.lockType().equals("transactionid") && wait.spin(micros, MICROSECONDS)) {
                wait.runtime().count("sleeps_saved", 1);
            }
            wait.sleep();
        });
    }
}
