package io.tuplock.variant;

/**
 * {@code master}, with locks released before the commit record is flushed, so that the writers of a hot row share their
 * flushes. Others may then see a commit that a crash would lose, so each waits for what it saw before its client is told.
 */
final class EarlyRelease implements Variant {
    @Override
    public String name() {
        return "early-release";
    }

    @Override
    public String description() {
        return "master, and a commit releases its locks before its flush";
    }

    @Override
    public Policies policies(Parameters given) {
        return Policies.postgres().withCommit(steps -> {
            steps.release();
            steps.flush(Math.max(steps.ownRecord(), steps.latestSeen()));
        });
    }
}
