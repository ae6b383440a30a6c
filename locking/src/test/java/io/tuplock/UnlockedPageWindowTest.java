package io.tuplock;

import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.NO_KEY_EXCLUSIVE;
import static io.tuplock.model.RowLockMode.SHARE;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.table.Vacuum;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Another session acts at the very moment when a heap call has its page unlocked. */
class UnlockedPageWindowTest {
    @AutoClose
    private final Story story = Story.keyed("master", 185);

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

    @Test
    void aNoKeyLockerNoticesThatAKeySharerHasBecomeASharer() {
        alice.execute(story.lock(KEY_SHARE), 1);
        afterExclusiveUnlock(1, () -> alice.execute(story.lock(SHARE), 1));

        assertThat(bob.execute(story.lock(NO_KEY_EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
    }

    @Test
    void aKeyShareLockerFollowsAnUpdateThatCameMeanwhile() {
        alice.execute(story.lock(SHARE), 1);
        afterExclusiveUnlock(1, () -> alice.execute(story.add, 1, 1));
        bob.execute(story.lock(KEY_SHARE), 1);
        alice.commit();

        assertThat(alice.execute(story.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
    }

    @Test
    void anUpdateThatLooksForRoomHoldsTheRowMeanwhile() {
        List<Long> locked = new ArrayList<>();
        afterExclusiveUnlock(1, () -> locked.add(bob.execute(story.lock(SHARE, SKIP_LOCKED), 1)));
        alice.execute(story.add, 1, 1);

        assertThat(locked).containsExactly(0L);
    }

    @Test
    void aKeyShareLockerNoticesAReplacedUpdateThatLandsOnTheSameLine() {
        try (Story roomy = Story.keyed("master", 1)) {
            Session updater = roomy.begin("updater");
            updater.execute(roomy.lock(KEY_SHARE), 1);
            updater.savepoint("s");
            updater.execute(roomy.add, 1, 1);
            updater.rollbackTo("s");
            roomy.vacuum(Vacuum.Options.DEFAULT);
            long freedLine = roomy.line(1).ctid();
            roomy.spy().afterRelease(LatchKind.PAGE, 1, () -> updater.execute(roomy.add, 1, 5));

            roomy.begin("locker").execute(roomy.lock(KEY_SHARE), 1);
            updater.commit();

            assertThat(roomy.versionsOf(1)).last().extracting(RowVersion::tid).isEqualTo(freedLine);
            assertThat(updater.execute(roomy.lock(EXCLUSIVE, SKIP_LOCKED), 1)).isZero();
        }
    }

    private void afterExclusiveUnlock(int ordinal, Runnable action) {
        story.spy().afterRelease(LatchKind.PAGE, ordinal, action);
    }
}
