package io.tuplock.internal.sim;

import static io.tuplock.internal.runtime.WaitEvent.BUFFER_CONTENT;
import static io.tuplock.internal.runtime.WaitEvent.PG_SLEEP;
import static io.tuplock.internal.sim.Story.work;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.runtime.Latch;
import io.tuplock.internal.runtime.LatchKind;
import io.tuplock.internal.runtime.SharedState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A scan's code runs ahead of the machine. These show that nobody can tell. */
class ReadAheadTest {
    private final Story story = new Story(4);
    private final Latch page = story.runtime.newLatch(LatchKind.PAGE, 0);
    private final SharedState pins = story.runtime.newSharedState(SharedState.Kind.PIN_COUNT, 0);

    @Test
    void everyBackendWaitsExactlyAsLongAsIfNobodyReadAhead() {
        assertThat(pageWaits(true)).isEqualTo(pageWaits(false)).allMatch(nanos -> nanos > 0);
    }

    private static List<Long> pageWaits(boolean asScans) {
        Story story = new Story(6, "wake_call=300", "sleep_call=300", "context_switch=300");
        List<Latch> pages = IntStream.range(0, 5)
                .mapToObj(block -> story.runtime.newLatch(LatchKind.PAGE, block))
                .toList();
        List<SimProc> procs = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            procs.add(story.backend("backend " + i, proc -> {
                for (int round = 0; round < 50; round++) {
                    for (Latch page : pages) {
                        if (asScans) {
                            page.acquireSharedToScan(proc);
                        } else {
                            page.acquireShared(proc);
                        }
                        work(proc, 200);
                        page.releaseShared(proc);
                    }
                    Latch target = pages.get(proc.random().nextInt(pages.size()));
                    target.acquireExclusive(proc);
                    work(proc, 500);
                    target.releaseExclusive(proc);
                }
            }));
        }
        story.runtime.join();
        return procs.stream()
                .map(proc -> proc.timeSplit().waitNanos(BUFFER_CONTENT))
                .toList();
    }

    @Test
    void aPinForbidsCleanupUntilItsVirtualTimeIsOver() {
        story.backend("scanner", proc -> {
            pins.beforeWrite(proc);
            work(proc, 1000);
            pins.beforeWrite(proc);
            story.log.add("scanner's code has unpinned");
        });
        story.backend("pruner", proc -> {
            proc.sleep(PG_SLEEP, 500);
            pins.beforeWrite(proc);
            story.log.add("at 500: " + page.tryAcquireForCleanup(proc));
            proc.sleep(PG_SLEEP, 1000);
            story.log.add("at 1500: " + page.tryAcquireForCleanup(proc));
        });
        story.runtime.join();

        assertThat(story.log).containsExactly("scanner's code has unpinned", "at 500: false", "at 1500: true");
    }

    @Test
    void aScanThatStopsInsideAPageKeepsWritersOut() {
        story.backend("scanner", proc -> {
            work(proc, 1000);
            page.acquireSharedToScan(proc);
            story.log.add("scanner in");
            proc.nanoTime();
            story.log.add("scanner out");
            page.releaseShared(proc);
        });
        story.backend("writer", proc -> {
            proc.sleep(PG_SLEEP, 500);
            page.acquireExclusive(proc);
            story.log.add("writer in");
            page.releaseExclusive(proc);
        });
        story.runtime.join();

        assertThat(story.log).containsExactly("scanner in", "scanner out", "writer in");
    }

    @Test
    void aScanDoesNotReadAPageThatAWriterHasStoppedInside() {
        story.backend("writer", proc -> {
            page.acquireExclusive(proc);
            proc.sleep(PG_SLEEP, 1000);
            story.log.add("writer out");
            page.releaseExclusive(proc);
        });
        story.backend("scanner", proc -> {
            proc.sleep(PG_SLEEP, 500);
            page.acquireSharedToScan(proc);
            story.log.add("scanner in");
            page.releaseShared(proc);
        });
        story.runtime.join();

        assertThat(story.log).containsExactly("writer out", "scanner in");
    }
}
