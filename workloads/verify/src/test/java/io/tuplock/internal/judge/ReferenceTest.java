package io.tuplock.internal.judge;

import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.NO_KEY_EXCLUSIVE;
import static io.tuplock.model.RowLockMode.SHARE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.judge.ModelRow.Version;
import io.tuplock.internal.page.Tid;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    private final Reference reference = new Reference(List.of("a", "b", "c", "d"));
    private final ModelRow row = new ModelRow(1, true);
    private final Version first = row.add(Tid.of(0, 1));

    @Test
    void aRequestThatGotNothingExcusesNobody() {
        lock(0, SHARE);
        reference.answer(ask(1, first, EXCLUSIVE, WaitPolicy.SKIP_LOCKED), false, null);
        reference.forgetEnded(1);
        Request sharer = ask(2, first, SHARE, WaitPolicy.SKIP_LOCKED);

        assertThat(reference.mayWaitFor(sharer, 1)).isFalse();
        assertThatThrownBy(() -> reference.answer(sharer, false, null)).hasMessageStartingWith("skipped");
    }

    @Test
    void aHolderQueuesBehindItsOwnWaiterOnlyIfAnotherHasJoinedIt() {
        lock(0, SHARE);
        ask(1, first, EXCLUSIVE, WaitPolicy.WAIT);
        ask(2, first, EXCLUSIVE, WaitPolicy.WAIT);
        Request upgrade = ask(0, first, EXCLUSIVE, WaitPolicy.WAIT);

        assertThat(reference.mayWaitForEver(upgrade, 1)).isFalse();
        lock(3, SHARE);
        assertThat(reference.mayWaitForEver(upgrade, 1)).isTrue();
    }

    @Test
    void anExclusiveLockLetsKeyShareGoOnOnlyFromTheVersionsThatItMet() {
        lock(0, EXCLUSIVE);
        commit(0);
        Version second = update(0);
        Version third = update(0);

        assertThat(reference.answer(ask(1, first, KEY_SHARE, WaitPolicy.WAIT), true, third))
                .isEqualTo(third);
        assertThatThrownBy(() -> reference.answer(ask(2, second, KEY_SHARE, WaitPolicy.WAIT), true, third))
                .hasMessageEndingWith("is due");
    }

    private Request ask(int session, Version scanned, RowLockMode mode, WaitPolicy policy) {
        return reference.ask(new Request.Asker(session, 0, 0, Isolation.READ_COMMITTED, policy), scanned, mode);
    }

    private void lock(int session, RowLockMode mode) {
        reference.answer(ask(session, row.last(), mode, WaitPolicy.WAIT), true, row.last());
    }

    private Version update(int session) {
        Request request = ask(session, row.last(), NO_KEY_EXCLUSIVE, WaitPolicy.WAIT);
        reference.write(request, row.last(), 100 + row.versions.size());
        Version next = row.add(Tid.of(0, row.versions.size() + 1));
        reference.answer(request, false, null);
        commit(session);
        return next;
    }

    private void commit(int session) {
        reference.end(session, 0, true, claim -> {});
        reference.forgetEnded(session);
    }
}
