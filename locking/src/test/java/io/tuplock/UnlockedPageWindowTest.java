package io.tuplock;

import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.SHARE;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.threads.ThreadsRuntime;
import io.tuplock.variant.Variants;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Another session acts at the very moment when a heap call has its page unlocked. */
class UnlockedPageWindowTest {
    private Runnable intruder;
    private int unlocksBeforeIntrusion;

    @AutoClose
    private final Story story =
            new Story(Internals.database(new Engine(watchingPages(), Variants.create("master"))), 185, true);

    private final Session alice = story.begin("alice");
    private final Session bob = story.begin("bob");

    @Test
    void aKeyShareLockerNoticesAnUpgradeToForUpdate() {
        alice.execute(story.lock(SHARE), 1);
        afterExclusiveUnlock(1, () -> alice.execute(story.lock(EXCLUSIVE), 1));

        assertThat(bob.execute(story.lock(KEY_SHARE, SKIP_LOCKED), 1)).isZero();
    }

    @Test
    void aShareLockerNoticesAnUpgradeToo() {
        alice.execute(story.lock(SHARE), 1);
        afterExclusiveUnlock(1, () -> alice.execute(story.lock(EXCLUSIVE), 1));

        assertThat(bob.execute(story.lock(SHARE, SKIP_LOCKED), 1)).isZero();
    }

    @Test
    void anUpdateThatLooksForRoomKeepsALockTakenMeanwhile() {
        afterExclusiveUnlock(1, () -> bob.execute(story.lock(KEY_SHARE), 1));
        alice.execute(story.add, 1, 1);
        alice.commit();

        assertThat(story.versionsOf(1))
                .last()
                .extracting(version -> Tids.toString(version.tid()))
                .isEqualTo("(1,1)");
        assertThat(alice.execute(story.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
    }

    @Test
    void aKeyShareLockerNoticesThatTheUpdateItFollowedWasReplaced() {
        alice.execute(story.add, 1, 1);
        afterExclusiveUnlock(2, () -> {
            alice.rollback();
            alice.execute(story.add, 1, 5);
        });
        bob.execute(story.lock(KEY_SHARE), 1);

        assertThat(alice.execute(story.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
    }

    private void afterExclusiveUnlock(int ordinal, Runnable action) {
        unlocksBeforeIntrusion = ordinal;
        intruder = action;
    }

    private EngineRuntime watchingPages() {
        EngineRuntime threads = new ThreadsRuntime(0);
        return proxy(EngineRuntime.class, (proxy, method, args) -> {
            Object result = method.invoke(threads, args);
            return result instanceof Latch latch && args[0] == LatchKind.PAGE ? watched(latch) : result;
        });
    }

    private Latch watched(Latch latch) {
        return proxy(Latch.class, (proxy, method, args) -> {
            Object result = method.invoke(latch, args);
            if (method.getName().equals("releaseExclusive") && --unlocksBeforeIntrusion == 0) {
                intruder.run();
            }
            return result;
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
