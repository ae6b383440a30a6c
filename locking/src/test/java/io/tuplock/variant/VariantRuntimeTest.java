package io.tuplock.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Table;
import io.tuplock.model.LockMode;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class VariantRuntimeTest {
    @Test
    void aVariantSeesItsWritesCountsThemAndLosesItsLocksOnAnError() {
        List<String> heard = new ArrayList<>();
        Variant watcher = new Variant() {
            @Override
            public String name() {
                return "watcher";
            }

            @Override
            public void afterRow(RowChange row) {
                row.runtime().count("rows", 1);
                heard.add(row.wasWritten() + " " + row.newTid() + " "
                        + row.runtime().tryLock(7, LockMode.EXCLUSIVE));
            }

            @Override
            public void afterError(VariantRuntime runtime) {
                heard.add("error");
            }
        };
        try (Database database = Database.open(watcher)) {
            Table table = database.createTable("t", Column.int4("id").primaryKey());
            Session alice = database.openSession();
            Session bob = database.openSession();
            List.of(1, 2, 3).forEach(id -> alice.execute(table.insert(), id.longValue()));

            alice.begin();
            alice.execute(table.update((old, row, args) -> {}).byKey(), 1);
            bob.execute(table.delete().byKey(), 2);
            assertThatThrownBy(() -> alice.execute(table.insert(), 3)).isInstanceOf(TuplockException.class);
            bob.execute(table.delete().byKey(), 3);

            assertThat(heard).containsExactly("true 4 true", "true 0 false", "error", "true 0 true");
            assertThat(database.counters().minus(alice.counters()).asMap()).containsEntry("variant.rows", 2L);
        }
    }

    @Test
    void whatAVariantKeepsIsOfNoUseAfterTheCallOrOnAnotherThread() {
        List<RowChange> kept = new ArrayList<>();
        Variant keeper = new Variant() {
            @Override
            public String name() {
                return "keeper";
            }

            @Override
            public void beforeWrite(RowChange row) {
                kept.add(row);
                CompletableFuture.runAsync(() -> refusesEveryStep(row)).join();
                if (row.isDelete()) {
                    throw new TuplockException(SqlState.SERIALIZATION_FAILURE, "no deletes");
                }
            }
        };
        try (Database database = Database.open(keeper)) {
            Table table = database.createTable("t", Column.int4("id"));
            Session session = database.openSession();
            session.execute(table.insert(), 1);

            session.execute(table.update((old, row, args) -> {}));
            refusesEveryStep(kept.get(0));
            assertThatThrownBy(() -> session.execute(table.delete())).hasMessage("no deletes");
            refusesEveryStep(kept.get(1));
        }
        refusesEveryStep(kept.get(0));
    }

    private static void refusesEveryStep(RowChange row) {
        VariantRuntime runtime = row.runtime();
        VariantState<Object> state = new VariantState<>("state", Object::new);
        List<Runnable> steps = List.of(
                row::makeSlot,
                row::read,
                row::advance,
                row::fetch,
                row::awaitUpdater,
                row::startRecheck,
                row::recheck,
                row::fetchOldVersion,
                row::copyOldVersion,
                () -> row.lock(row.mode()),
                () -> runtime.shared(state, Object::toString),
                () -> runtime.local(state),
                () -> runtime.lock(1, LockMode.SHARE),
                () -> runtime.tryLock(1, LockMode.SHARE),
                () -> runtime.unlock(1, LockMode.SHARE),
                () -> runtime.count("n", 1),
                () -> runtime.charge("n", 1));
        assertThat(steps)
                .allSatisfy(step -> assertThatThrownBy(step::run)
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("only inside the call"));
    }
}
