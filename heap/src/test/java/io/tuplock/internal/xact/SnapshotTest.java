package io.tuplock.internal.xact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SnapshotTest {
    @Property(tries = 30, seed = "7")
    void aRefilledSnapshotKnowsJustTheRunningXidsOfAnyAge(@ForAll long seed) {
        Random random = new Random(seed);
        Snapshot snapshot = new Snapshot();
        for (int fill = 0; fill < 12; fill++) {
            int xmax = random.nextBoolean() ? 6000 : Integer.MIN_VALUE + 100;
            int span = 1 + random.nextInt(5000);
            Set<Integer> running = random.ints(random.nextInt(200), 1, span + 1)
                    .mapToObj(age -> xmax - age)
                    .collect(Collectors.toSet());

            snapshot.reset(Integer.toUnsignedLong(xmax), fill);
            running.forEach(snapshot::addRunning);

            assertThat(IntStream.rangeClosed(1, span + 1)
                            .map(age -> xmax - age)
                            .filter(snapshot::isConcurrent)
                            .boxed()
                            .collect(Collectors.toSet()))
                    .isEqualTo(running);
            assertThat(snapshot.isConcurrent(xmax)).isTrue();
        }
    }
}
