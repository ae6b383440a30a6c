package io.tuplock.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.stats.Tally;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class BufferAccessTest {
    private final ThreadsRuntime runtime = new ThreadsRuntime(0);
    private final BufferAccess mine = new BufferAccess(runtime.newProc("me"), new Tally());
    private final BufferAccess theirs = new BufferAccess(runtime.newProc("other"), new Tally());
    private final Buffer buffer = newBuffer(0);

    @Test
    void theCleanupLockNeedsTheOnlyPinCountingOnesOwn() {
        mine.pin(buffer);
        mine.addPin(buffer);
        assertThat(mine.tryLockForCleanup(buffer)).isFalse();
        mine.unpin(buffer);
        theirs.pin(buffer);
        assertThat(mine.tryLockForCleanup(buffer)).isFalse();
        assertThat(mine.holdsAnyLock()).isFalse();
        theirs.unpin(buffer);

        assertThat(mine.tryLockForCleanup(buffer)).isTrue();
        assertThat(mine.holdsAnyLock()).isTrue();
    }

    @Test
    void cleanupAfterAnErrorFreesEveryPinAndLockAndASlotKnowsThatItLostItsOwn() {
        List<Buffer> buffers = IntStream.range(0, 9).mapToObj(this::newBuffer).toList();
        buffers.forEach(mine::pin);
        mine.addPin(buffers.get(8));
        mine.lockShared(buffers.get(1));
        mine.lockExclusive(buffers.get(8));
        mine.unpin(buffers.get(0));
        Pin pin = new Pin(mine);
        pin.adopt(mine.pin(buffer));
        assertThat(mine.pinnedPages()).isEqualTo(9);
        mine.releaseAll();

        assertThat(pin.buffer()).isNull();
        assertThat(buffers).allMatch(each -> theirs.tryLockForCleanup(theirs.pin(each)));
    }

    @Test
    void suspendedPinsOutlastAnErrorAndComeBackWithTheirCounts() {
        Buffer other = newBuffer(1);
        Pin pin = new Pin(mine);
        pin.adopt(mine.pin(buffer));
        mine.addPin(buffer);
        mine.pin(other);

        BufferAccess.Suspended suspended = mine.suspend();
        assertThat(pin.buffer()).isNull();
        mine.releaseAll();
        assertThat(buffer.pinners()).isOne();
        mine.resume(suspended);

        assertThat(mine.pins()).isEqualTo(Map.of(buffer, 2, other, 1));
        assertThat(pin.buffer()).isSameAs(buffer);
        mine.drop(mine.suspend());
        assertThat(List.of(buffer.pinners(), other.pinners())).containsOnly(0);
    }

    @Test
    void anInnerErrorFreesEveryLockButOnlyTheLaterPins() {
        Buffer later = newBuffer(1);
        Pin pin = new Pin(mine);
        pin.adopt(mine.pin(buffer));
        Map<Buffer, Integer> kept = mine.pins();
        mine.lockExclusive(mine.pin(buffer));
        mine.pin(later);

        mine.releaseAllBut(kept);

        assertThat(mine.pins()).isEqualTo(Map.of(buffer, 1));
        assertThat(mine.isLockedExclusively(buffer)).isFalse();
        assertThat(pin.buffer()).isSameAs(buffer);
        assertThat(later.pinners()).isZero();
    }

    @Test
    void aTryFailsWhileAnotherHasTheLock() {
        theirs.lockShared(theirs.pin(buffer));

        assertThat(mine.tryLockExclusive(mine.pin(buffer))).isFalse();
        assertThat(mine.holdsAnyLock()).isFalse();
    }

    private Buffer newBuffer(int block) {
        return new Buffer(runtime, 1, block, new Page(new UnsafeBuffer(new byte[Page.SIZE])));
    }
}
