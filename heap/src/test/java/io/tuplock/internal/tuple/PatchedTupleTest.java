package io.tuplock.internal.tuple;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;

class PatchedTupleTest {
    private static final int[] LENGTHS = {1, 2, 4, 8, Attribute.VARLENA};

    @Property(tries = 500, seed = "7")
    void anUpdateGivesTheBytesOfARowFormedFromScratch(@ForAll long seed) {
        Random random = new Random(seed);
        List<Attribute> attributes = IntStream.range(0, 1 + random.nextInt(12))
                .mapToObj(n -> new Attribute("c" + n, LENGTHS[random.nextInt(LENGTHS.length)]))
                .toList();
        TupleDesc desc = new TupleDesc(attributes);
        TupleBuilder first = new TupleBuilder().reset(desc);
        TupleBuilder update = new TupleBuilder().reset(desc);
        TupleBuilder whole = new TupleBuilder().reset(desc);
        for (int column = 0; column < attributes.size(); column++) {
            long value = random.nextLong();
            set(first, desc, column, value);
            if (random.nextInt(4) == 0) {
                value = random.nextLong();
                set(update, desc, column, value);
            }
            set(whole, desc, column, value);
        }
        HeapTuple old = first.form(null);
        old.setXmin(5);
        old.setXmax(6, Infomask.KEYS_UPDATED);
        old.setFlag(Infomask.HOT_UPDATED | Infomask.XMIN_COMMITTED, true);

        assertThat(bytesOf(update.form(old))).isEqualTo(bytesOf(whole.form(null)));
    }

    private static void set(TupleBuilder builder, TupleDesc desc, int column, long value) {
        if (value % 7 == 0) {
            builder.setNull(column);
        } else if (desc.attribute(column).length() == Attribute.VARLENA) {
            builder.setString(column, "x".repeat((int) (value & 0xFF)));
        } else {
            builder.setFixed(column, value);
        }
    }

    private static byte[] bytesOf(HeapTuple tuple) {
        byte[] bytes = new byte[tuple.length()];
        tuple.buffer().getBytes(0, bytes);
        return bytes;
    }

    @Test
    void aVersionInAnotherLayoutKeepsItsHeaderButNotItsLayoutBits() {
        TupleDesc narrow = new TupleDesc(List.of(new Attribute("n", 4)));
        TupleDesc wide = new TupleDesc(IntStream.range(0, 10)
                .mapToObj(n -> new Attribute("c" + n, Attribute.VARLENA))
                .toList());
        HeapTuple old = new TupleBuilder().reset(narrow).setFixed(0, 7).form(null);
        old.setXmin(5);
        old.setXmax(6, Infomask.KEYS_UPDATED);
        old.placeOn(new Buffer(new ThreadsRuntime(0), 1, 3, new Page(new UnsafeBuffer(new byte[Page.SIZE]))));

        HeapTuple widened = new TupleBuilder().reset(wide).setString(9, "last").formInPlaceOf(old);

        assertThat(List.of(widened.rawXmin(), widened.rawXmax(), widened.hoff()))
                .containsExactly(5, 6, 32);
        assertThat(widened.tid()).isEqualTo(Tid.of(3, 1));
        assertThat(widened.isNull(0)).isTrue();
        assertThat(widened.getString(9)).isEqualTo("last");
        assertThat(bytesOf(new TupleBuilder().reset(narrow).setFixed(0, 7).formInPlaceOf(widened)))
                .isEqualTo(bytesOf(old));
        assertThatThrownBy(() -> new TupleBuilder()
                        .reset(wide)
                        .setString(0, "x".repeat(Page.SIZE))
                        .formInPlaceOf(old))
                .hasMessageStartingWith("row is too big");
    }
}
