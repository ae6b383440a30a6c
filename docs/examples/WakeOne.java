import io.tuplock.variant.LockRequest;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;

/**
 * A commit wakes only the first of those who sleep on its xid. That one wakes the next as it gives back its share lock,
 * and so on, so the committer pays for one wake, and the first in line has a start in the race for the row.
 */
public class WakeOne implements Variant {
    @Override
    public String name() {
        return "wake-one";
    }

    @Override
    public String description() {
        return "the end of a transaction wakes one waiter, who wakes the next";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withGranting(queue -> {
            LockRequest first = queue.waiters().get(0);
            if (first.lockType().equals("transactionid")) {
                queue.grant(first);
            } else {
                queue.grantInOrder();
            }
        });
    }
}
