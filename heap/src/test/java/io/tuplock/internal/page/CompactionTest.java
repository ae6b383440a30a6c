package io.tuplock.internal.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.concurrent.UnsafeBuffer;

class CompactionTest {
    @Property(tries = 200, seed = "7")
    void survivorsKeepTheirBytesAndArePackedInLineOrder(@ForAll long seed) {
        Random random = new Random(seed);
        Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
        UnsafeBuffer scratch = new UnsafeBuffer(new byte[Page.SIZE]);
        TreeMap<Integer, byte[]> stored = new TreeMap<>();
        int widths = random.nextBoolean() ? 1 : 100;
        for (int round = 0; round < 6; round++) {
            while (page.freeSpace() >= Page.maxAlign(24 + widths)) {
                byte[] tuple = new byte[24 + random.nextInt(widths)];
                random.nextBytes(tuple);
                int line = page.claimLine();
                assertThat(stored.put(line, tuple)).isNull();
                assertThat(stored.headMap(line)).as("the lowest free line").hasSize(line - 1);
                page.putTuple(line, new UnsafeBuffer(tuple), 0, tuple.length);
            }
            int oneIn = 1 + random.nextInt(40);
            for (int line : stored.keySet().toArray(Integer[]::new)) {
                if (random.nextInt(oneIn) == 0) {
                    stored.remove(line);
                    page.setLinePointer(line, LinePointer.UNUSED);
                }
            }

            page.repairFragmentation(scratch);

            int upper = Page.SIZE;
            for (var entry : stored.entrySet()) {
                byte[] found = new byte[entry.getValue().length];
                upper -= Page.maxAlign(found.length);
                page.bytes().getBytes(upper, found);
                assertThat(page.linePointer(entry.getKey()))
                        .isEqualTo(LinePointer.of(LinePointer.NORMAL, upper, found.length));
                assertThat(found).isEqualTo(entry.getValue());
            }
            assertThat(page.upper()).isEqualTo(upper);
        }
    }
}
