import io.tuplock.variant.*;

/** Wrong on purpose: a transaction that only reads is answered although the commit that it saw may yet be lost. */
public class BrokenEarlyRelease implements Variant {
    @Override
    public String name() {
        return "broken-early-release";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withCommit(steps -> {
            steps.release();
            steps.flush(steps.ownRecord());
        });
    }
}
