package io.tuplock.internal.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Statement;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.model.Counter;
import io.tuplock.model.Counters;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The checker against the engine: clients at both levels race through every kind of statement and savepoint. */
class RealHistoryTest {
    private static final int ROWS = 4;
    private static final int SEEDS = 40;

    private Counters counters = Counters.ZERO;
    private long lastVersion;

    @Test
    void noLegalRunRaisesAnAlarm() {
        for (long seed = 0; seed < SEEDS; seed++) {
            assertThat(run(seed, level -> level)).as("seed " + seed).isEmpty();
        }
        assertThat(List.of(Counter.EPQ_RECHECK, Counter.ROWS_DELETED, Counter.DEADLOCKS, Counter.MULTIXACT_WAIT))
                .allMatch(counter -> counters.get(counter) > SEEDS);
    }

    @Test
    void readCommittedPassedOffAsRepeatableReadIsCaught() {
        assertThat(LongStream.range(0, 5)
                        .boxed()
                        .flatMap(seed -> run(seed, level -> Isolation.READ_COMMITTED).stream()))
                .extracting(Anomaly::kind)
                .containsOnly(Anomaly.Kind.G_SINGLE);
    }

    private List<Anomaly> run(long seed, UnaryOperator<Isolation> actualLevel) {
        History history = new History();
        LogicalRuntime runtime = LogicalRuntime.shuffled(seed);
        String variant = Variants.names().get((int) seed % Variants.names().size());
        try (Engine engine = new Engine(runtime, Variants.create(variant));
                runtime) {
            Database database = Internals.database(engine);
            Table table = database.createTable(
                    "t", 100, Column.int4("id").primaryKey(), Column.int8("version"), Column.int8("replaced"));
            try (Session setUp = Internals.openSession(database, runtime.newProc("set-up"))) {
                LongStream.range(0, ROWS).forEach(id -> setUp.execute(insert(table), id, History.INITIAL));
            }
            for (int i = 0; i < 4; i++) {
                Proc proc = runtime.newProc("c" + i);
                Client client = new Client(
                        Internals.openSession(database, proc), table, history.client(proc.name()), 10 * seed + i);
                runtime.start(proc, () -> client.run(actualLevel));
            }
            runtime.join();
            counters = counters.plus(engine.counters());
        }
        return history.check();
    }

    private static Statement insert(Table table) {
        return table.insert((row, args) -> row.setInt(0, args.getInt(0)).setLong(1, args.getLong(1)));
    }

    private final class Client {
        private final Session session;
        private final Table table;
        private final Recorder recorder;
        private final SplittableRandom random;
        private final List<Integer> savepoints = new ArrayList<>();

        Client(Session session, Table table, Recorder recorder, long seed) {
            this.session = session;
            this.table = table;
            this.recorder = recorder;
            this.random = new SplittableRandom(seed);
        }

        void run(UnaryOperator<Isolation> actualLevel) {
            for (int i = 0; i < 30; i++) {
                Isolation level = Isolation.values()[random.nextInt(2)];
                session.begin(actualLevel.apply(level));
                recorder.begin(level);
                savepoints.clear();
                if (statementsSucceed() && random.nextInt(5) > 0) {
                    session.commit();
                    recorder.commit();
                } else {
                    session.rollback();
                    recorder.rollback();
                }
            }
        }

        private boolean statementsSucceed() {
            for (int left = 1 + random.nextInt(8); left > 0; left--) {
                try {
                    statement(random.nextInt(ROWS));
                } catch (TuplockException e) {
                    assertThat(e.sqlState()).isIn("40001", "40P01", "23505");
                    if (savepoints.isEmpty()) {
                        return false;
                    }
                    rollbackToSavepoint();
                }
            }
            return true;
        }

        /** Row 0 is deleted and inserted again, row 1 is deleted for good, and the others stay. */
        private void statement(int id) {
            long version = ++lastVersion;
            RowLockMode mode = RowLockMode.values()[random.nextInt(4)];
            int kind = random.nextInt(12);
            long rows = 1;
            if (kind < 3) {
                Statement update =
                        table.update((old, row, args) -> row.setLong(1, version).setLong(2, old.getLong(1)));
                rows = session.query(update.byKey(), row -> recorder.update(id, row.getLong(2), version), id);
            } else if (kind < 6) {
                rows = session.query(table.select().byKey(), row -> recorder.read(id, row.getLong(1)), id);
            } else if (kind < 8) {
                rows = session.query(
                        table.select().byKey().lock(mode), row -> recorder.lock(id, row.getLong(1), mode), id);
            } else if (kind == 8 && id < 2) {
                rows = session.query(table.delete().byKey(), row -> recorder.delete(id, row.getLong(1)), id);
            } else if (kind == 9) {
                session.execute(insert(table), 0, version);
                recorder.insert(0, version);
            } else if (kind == 10 && !savepoints.isEmpty()) {
                rollbackToSavepoint();
            } else {
                session.savepoint("p" + savepoints.size());
                savepoints.add(recorder.savepoint());
            }
            if (rows == 0) {
                recorder.missing(id);
            }
        }

        private void rollbackToSavepoint() {
            int chosen = random.nextInt(savepoints.size());
            session.rollbackTo("p" + chosen);
            recorder.rollbackTo(savepoints.get(chosen));
            savepoints.subList(chosen + 1, savepoints.size()).clear();
        }
    }
}
