package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.wal.BackendLog;
import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.Counter;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Commits against each other's flushes, and readers against commits that are not flushed yet. */
public final class LogRaces {
    private LogRaces() {}

    /** Each commit is flushed by somebody, and a follower is always woken. */
    @JCStressTest
    @Outcome(id = ANY + "1 then 1/10", expect = ACCEPTABLE, desc = "They shared a flush.")
    @Outcome(id = ANY + "2 then 1/10", expect = ACCEPTABLE, desc = "The second record missed the first flush.")
    @State
    public static class GroupCommit {
        private final RaceFixture f = new RaceFixture();
        private final long flushesBefore = f.database().counters().get(Counter.WAL_FLUSHES);

        public GroupCommit() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            f.second().begin();
            f.second().execute(f.add(), 2, 10);
        }

        @Actor
        public void first() {
            f.asFirst(f.first()::commit);
        }

        @Actor
        public void second() {
            f.asSecond(f.second()::commit);
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(f.database().counters().get(Counter.WAL_FLUSHES) - flushesBefore);
        }
    }

    /** A reader that has seen a commit is not answered before that commit is flushed. */
    @JCStressTest
    @Outcome(id = ANY + "0 (true|false) then 1/0", expect = ACCEPTABLE, desc = "The reader saw the old version.")
    @Outcome(id = ANY + "1 true then 1/0", expect = ACCEPTABLE, desc = "It saw the new one, which was flushed.")
    @State
    public static class ReaderAgainstFlush {
        private final RaceFixture f = new RaceFixture();
        private final BackendLog log = Internals.backend(f.second()).heap().log();
        private final long commitRecord;
        private Object secondSaw = "";
        private boolean flushed;

        public ReaderAgainstFlush() {
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
            commitRecord = log.end() + 1;
        }

        @Actor
        public void first() {
            f.asFirst(f.first()::commit);
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                secondSaw = balances(f.second(), f.select(), 1);
                flushed = log.isFlushed(commitRecord);
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw, flushed);
        }
    }

    /** A reader finds the position of an asynchronous commit, even the first, whose table of positions is new. */
    @JCStressTest
    @Outcome(id = ANY + "0/0 then 1/0", expect = ACCEPTABLE, desc = "The snapshot came first.")
    @Outcome(id = ANY + "0/1 then 1/0", expect = ACCEPTABLE, desc = "The commit came first.")
    @State
    public static class HintAgainstAsynchronousCommit {
        private final RaceFixture f = new RaceFixture();
        private Object secondSaw = "";

        public HintAgainstAsynchronousCommit() {
            f.first().setSynchronousCommit(false);
            f.first().begin();
            f.first().execute(f.add(), 1, 1);
        }

        @Actor
        public void first() {
            f.asFirst(f.first()::commit);
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.table().select()));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }
}
