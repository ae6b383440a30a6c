package io.tuplock.internal.jcstress;

import static io.tuplock.lab.jcstress.RaceFixture.ANY;
import static io.tuplock.lab.jcstress.RaceFixture.attempt;
import static io.tuplock.lab.jcstress.RaceFixture.balances;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import io.tuplock.Range;
import io.tuplock.lab.jcstress.RaceFixture;
import io.tuplock.model.Isolation;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/** Readers against what moves rows: index entries, pruning, vacuum and a growing table. */
public final class IndexAndPruneRaces {
    private IndexAndPruneRaces() {}

    /** A unique index admits one of them. */
    @JCStressTest
    @Outcome(id = ANY + "1 23505 then 0/1", expect = ACCEPTABLE, desc = "The first got the key.")
    @Outcome(id = ANY + "23505 1 then 0/10", expect = ACCEPTABLE, desc = "The second got the key.")
    @State
    public static class TwoInsertersOfOneKey {
        private final RaceFixture f = new RaceFixture();
        private Object firstSaw = "";
        private Object secondSaw = "";

        public TwoInsertersOfOneKey() {
            f.first().execute(f.delete(), 2);
        }

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = attempt(() -> f.first().execute(f.table().insert(), 2, 1)));
        }

        @Actor
        public void second() {
            f.asSecond(() ->
                    secondSaw = attempt(() -> f.second().execute(f.table().insert(), 2, 10)));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** A lookup finds exactly one version of a row that is getting a new index entry. */
    @JCStressTest
    @Outcome(id = ANY + "0 then 1/0", expect = ACCEPTABLE, desc = "The old version.")
    @Outcome(id = ANY + "1 then 1/0", expect = ACCEPTABLE, desc = "The new version.")
    @State
    public static class LookupAgainstUpdate {
        private final RaceFixture f = new RaceFixture(3000);
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> f.first().execute(f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.select(), 1));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** A scan in either direction returns each old row once and in order, while an insert splits the leaf under it. */
    @JCStressTest
    @Outcome(id = ANY + "0/0/4/5 5/4/0/0 then 0/0", expect = ACCEPTABLE, desc = "Both scans came before the commit.")
    @Outcome(id = ANY + "0/0/4/5 5/4/3/0/0 then 0/0", expect = ACCEPTABLE, desc = "The commit fell between them.")
    @Outcome(id = ANY + "0/0/3/4/5 5/4/3/0/0 then 0/0", expect = ACCEPTABLE, desc = "Both came after it.")
    @State
    public static class RangeScanAgainstSplit {
        /** Four keys of this size fill a leaf. */
        private static final int KEY_BYTES = 1800;

        private final RaceFixture f = new RaceFixture(KEY_BYTES);
        private Object ascending = "";
        private Object descending = "";

        public RangeScanAgainstSplit() {
            f.database().createIndex(f.table(), "wide", "balance", "padding");
            insert(4);
            insert(5);
        }

        @Actor
        public void first() {
            f.asFirst(() -> insert(3));
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                ascending = balances(f.second(), f.table().select().byIndex("wide", Range.all()));
                descending = balances(
                        f.second(),
                        f.table().select().byIndex("wide", Range.all().descending()));
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(ascending, descending);
        }

        private void insert(int id) {
            f.first().execute(f.table().insert(), id, id, " ".repeat(KEY_BYTES));
        }
    }

    /** Pruning never moves a tuple under a reader that has only its pin. */
    @JCStressTest
    @Outcome(id = ANY + "2/5 2/5 then 2/5", expect = ACCEPTABLE, desc = "Both read intact rows, whoever pruned.")
    @State
    public static class PruneAgainstReader {
        private final RaceFixture f = new RaceFixture(1500);
        private Object firstSaw = "";
        private Object secondSaw = "";

        public PruneAgainstReader() {
            // An old snapshot keeps the page from being pruned until it is nearly full.
            f.second().begin(Isolation.REPEATABLE_READ);
            f.second().execute(f.select(), 1);
            f.first().execute(f.add(), 1, 1);
            f.first().execute(f.add(), 1, 1);
            f.first().execute(f.add(), 2, 5);
            f.second().commit();
        }

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.table().select()));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.table().select()));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }

    /** Vacuum frees the line of a deleted key while that key is inserted again. */
    @JCStressTest
    @Outcome(id = ANY + "7 then 0/7", expect = ACCEPTABLE, desc = "The new row kept its index entry.")
    @State
    public static class VacuumAgainstInsert {
        private final RaceFixture f = new RaceFixture();
        private Object secondSaw = "";

        public VacuumAgainstInsert() {
            f.first().execute(f.delete(), 2);
        }

        @Actor
        public void first() {
            f.asFirst(() -> f.first().vacuum(f.table()));
        }

        @Actor
        public void second() {
            f.asSecond(() -> {
                f.second().execute(f.table().insert(), 2, 7);
                secondSaw = balances(f.second(), f.select(), 2);
            });
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(secondSaw);
        }
    }

    /** Two updates that each need a new page both get one. */
    @JCStressTest
    @Outcome(id = ANY + "1 10 then 1/10", expect = ACCEPTABLE, desc = "Both rows moved.")
    @State
    public static class TwoExtenders {
        private final RaceFixture f = new RaceFixture(4000);
        private Object firstSaw = "";
        private Object secondSaw = "";

        @Actor
        public void first() {
            f.asFirst(() -> firstSaw = balances(f.first(), f.add(), 1, 1));
        }

        @Actor
        public void second() {
            f.asSecond(() -> secondSaw = balances(f.second(), f.add(), 2, 10));
        }

        @Arbiter
        public void outcome(L_Result result) {
            result.r1 = f.finish(firstSaw, secondSaw);
        }
    }
}
