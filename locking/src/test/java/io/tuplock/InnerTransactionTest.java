package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.InnerTransaction;
import io.tuplock.model.Counter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variant;
import io.tuplock.variant.VariantRuntime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A subtransaction inside a statement, as a PL/pgSQL block with handlers makes. */
class InnerTransactionTest {
    private final List<String> heard = new ArrayList<>();

    @AutoClose
    private final Story story = Story.keyed(
            new Variant() {
                @Override
                public String name() {
                    return "test";
                }

                @Override
                public void afterError(VariantRuntime runtime) {
                    heard.add("error");
                }
            },
            2);

    private final Session alice = story.begin("alice");
    private final Backend backend = Internals.backend(alice);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsChangesShareItsFateAndItLeavesNoSavepoint(boolean commits) {
        InnerTransaction inner = new InnerTransaction(backend);
        alice.execute(story.add, 1, 1);

        if (commits) {
            inner.commit();
        } else {
            inner.abort(new TuplockException(SqlState.DEADLOCK_DETECTED, "deadlock detected"));
        }

        assertThat(backend.heap().transaction().level()).isZero();
        alice.commit();
        assertThat(story.balances()).containsExactly(commits ? 1 : 0, 0);
        assertThat(alice.counters().get(Counter.DEADLOCKS)).isEqualTo(commits ? 0 : 1);
        assertThat(heard).hasSize(commits ? 0 : 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theRowAroundItGoesOnAndTheVariantIsToldOnlyIfItWasAtAnother(boolean atAnotherRow) {
        Statement catching = story.byTid(story.tellers.update((old, row, args) -> {
            InnerTransaction inner = new InnerTransaction(backend);
            backend.heap()
                    .buffers()
                    .lockExclusive(backend.heap().buffers().pin(story.relation().buffer(0)));
            if (atAnotherRow) {
                backend.variantServices().beginCalls();
            }
            inner.abort(new ArithmeticException());
            row.setInt(BALANCE, 7);
        }));

        alice.execute(catching, 2);
        alice.commit();

        assertThat(story.balances()).containsExactly(0, 7);
        assertThat(heard).hasSize(atAnotherRow ? 1 : 0);
    }
}
