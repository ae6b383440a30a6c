package io.tuplock.internal.jcstress;

import java.util.concurrent.ThreadLocalRandom;

/** A random pause for one actor, so that it comes before, at and after the moment when the other stops spinning. */
record Delay(int spins) {
    /** Twice what a fresh backend spins before it parks. */
    static Delay aroundPark() {
        return new Delay(ThreadLocalRandom.current().nextInt(800));
    }

    /** Twice what a backend spins for a latch. */
    static Delay aroundLatchSleep() {
        return new Delay(ThreadLocalRandom.current().nextInt(6000));
    }

    void pass() {
        for (int spin = 0; spin < spins; spin++) {
            Thread.onSpinWait();
        }
    }
}
