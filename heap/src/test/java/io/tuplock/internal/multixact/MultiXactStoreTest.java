package io.tuplock.internal.multixact;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.logical.Notes;
import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.xact.Xid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MultiXactStoreTest {
    private final LogicalRuntime runtime = new Notes().newRuntime();
    private final Proc proc = runtime.newProc("test");

    @AutoClose
    private final OffHeap memory = new OffHeap(runtime, 1 << 20, () -> "");

    private final MultiXactStore store = new MultiXactStore(runtime, memory, -2);

    @Test
    void membersAreSortedAroundTheCircleOfXidsAndThenByStatus() {
        Members members = new Members();
        members.add(4, MemberStatus.NO_KEY_UPDATE);
        members.add(4, MemberStatus.FOR_KEY_SHARE);
        IntStream.of(5, -1, 3, -2).forEach(xid -> members.add(xid, MemberStatus.FOR_SHARE));
        store.read(proc, store.create(proc, members), members);

        assertThat(IntStream.range(0, members.size()).map(members::xid)).containsExactly(-2, -1, 3, 4, 4, 5);
        assertThat(members.status(4)).isEqualTo(MemberStatus.NO_KEY_UPDATE);
        assertThat(members.updater()).isEqualTo(4);
    }

    @Test
    void idsSkipZeroAndSettleInOrderOnceEveryMemberIsBelowTheHorizon() {
        assertThat(List.of(create(10, 11), create(12, 15), create(13, 14))).containsExactly(-2, -1, 1);

        assertThat(IntStream.of(11, 12, 15, 16).map(horizon -> store.firstUnsettled(proc, horizon)))
                .containsExactly(-2, -1, -1, 2);
    }

    @Test
    void aMovingWindowKeepsItsMembersInConstantMemory() {
        List<Integer> ids = new ArrayList<>();
        for (int n = 0; n < 4000; n++) {
            ids.add(create(10 + n, 11 + n, 12 + n));
            int oldest = Math.max(0, n - 400);
            store.truncateBefore(proc, ids.get(oldest));
            assertThat(newestMember(ids.get(oldest))).isEqualTo(12 + oldest);
        }

        assertThat(newestMember(ids.get(3598))).as("forgotten").isEqualTo(Xid.NONE);
        assertThat(memory.allocatedBytes()).isLessThanOrEqualTo(5 * OffHeap.PAGE_BYTES);
    }

    private int create(int... xids) {
        Members members = new Members();
        Arrays.stream(xids).forEach(xid -> members.add(xid, MemberStatus.FOR_SHARE));
        return store.create(proc, members);
    }

    private int newestMember(int id) {
        Members members = new Members();
        store.read(proc, id, members);
        return members.size() == 0 ? Xid.NONE : members.xid(members.size() - 1);
    }
}
