package io.tuplock.internal.verify;

import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.internal.plugin.SourceCompiler;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case spoils one line of the engine's source, and runs the search on a second copy of tuplock that has it. */
class WrongEnginesTest {
    private static final Path ROOT = Path.of(System.getProperty("tuplock.root"));

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = ';', textBlock = """
        xmax is not looked at again after a wait; locking:heapam/Holders; \
            tuple.rawXmax() != xmax || Infomask.has(tuple.bits() ^ bits, Infomask.XMAX_IDENTITY); false; \
            lock-twice; conflicting row locks
        xmin is not compared with the prior updater; locking:heapam/Successors; \
            tuple.rawXmin() != maker; false; \
            line-reuse; though the row is not deleted
        key-share lockers are not carried over; locking:heapam/HeapWrite; way == Way.PAST_LOCKERS; false; \
            key-share-carried-over; conflicting row locks
        a pin leaks; locking:executor/ChainCursor; unlockAndUnpin(buffer); unlock(buffer); \
            update-update; left a page pinned
        the tuple lock leaks; locking:heapam/HeapCall; if (holdsTupleLock); if (false); \
            update-update; still holds a tuple lock
        pruning ignores pins; heap:page/BufferAccess; buffer.pinners.pinners(proc) == 1; true; \
            vacuum-under-waiter; row not locked
        a waiter is not woken; locking:lmgr/Lock; proc.wake(); proc.name(); \
            update-update; granted its lock, but not woken
        deadlocks are not detected; locking:lmgr/DeadlockDetector; !detector.findOrderWithoutCycles(); false; \
            deadlock; nothing will ever wake s1 or s2
        a scan of SQL sees dead versions; heap:table/SeqScan; invisible |= Long.lowestOneBit(lines); invisible |= 0; \
            SQL; is due
        a scan of SQL misses a version; heap:table/SeqScan; visible[word] = summary.candidates(word); \
            visible[word] = summary.candidates(word) & ~Long.highestOneBit(summary.candidates(word) >> 2 << 2); \
            SQL; read the whole table, and missed
        """)
    void isCaughtShrunkAndReplayed(
            String mistake, String file, String right, String wrong, String scenario, String fault) throws Exception {
        Path source = ROOT.resolve(file.replace(":", "/src/main/java/io/tuplock/internal/") + ".java");
        String text = Files.readString(source);
        assertThat(text).as("the line to spoil").containsOnlyOnce(right);
        Map<String, byte[]> spoilt = SourceCompiler.compile(source, text.replace(right, wrong), Catch.class);

        @SuppressWarnings("unchecked") // It is another loader's Catch.
        Function<String, String> search = (Function<String, String>) new SecondCopy(spoilt)
                .loadClass(Catch.class.getName())
                .getConstructor()
                .newInstance();

        assertThat(search.apply(scenario)).as(mistake).contains(fault);
    }

    /** Defines tuplock's classes again, but for the coroutines, whose pool of threads one copy is enough of. */
    private static final class SecondCopy extends ClassLoader {
        private final Map<String, byte[]> replaced;

        SecondCopy(Map<String, byte[]> replaced) {
            super(WrongEnginesTest.class.getClassLoader());
            this.replaced = replaced;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("io.tuplock.") || name.startsWith("io.tuplock.internal.coroutine.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> known = findLoadedClass(name);
            if (known != null) {
                return known;
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = replaced.containsKey(name) ? replaced.get(name) : in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
