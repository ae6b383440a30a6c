package io.tuplock.internal.tuple;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.page.Buffer;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.threads.ThreadsRuntime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected bytes are PostgreSQL 18.6's, from get_raw_page. */
class TupleLayoutTest {
    private static final int TEXT = Attribute.VARLENA;

    private final TupleBuilder builder = new TupleBuilder();
    private final Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));
    private final Buffer buffer = new Buffer(new ThreadsRuntime(0), 1, 0, page);

    @Test
    void aTellerTakesFortyBytesAndAPageHolds185() {
        builder.reset(desc(4, 4, 4, TEXT)).setFixed(0, 1).setFixed(1, 1).setFixed(2, -2);
        HeapTuple teller = builder.form(null);
        teller.setXmin(0x2F0);
        teller.placeOn(buffer);

        assertThat(hex(0, 28)).isEqualTo("00000000000000000000" + "00001c00d81f00200420" + "00000000" + "d89f4800");
        assertThat(hex(8152, 36))
                .isEqualTo("f0020000" + "00000000" + "00000000" + "000000000100" + "0400" + "0108" + "18" + "07"
                        + "0100000001000000feffffff");
        while (page.freeSpace() >= 40) {
            teller.placeOn(buffer);
        }
        assertThat(page.lineCount()).isEqualTo(185);
    }

    @Test
    void shortTextIsUnalignedAndEverythingElseIsPadded() {
        builder.reset(desc(1, TEXT, 8, 2, TEXT))
                .setFixed(0, 1)
                .setString(1, "ab")
                .setFixed(2, 5)
                .setFixed(3, 7)
                .setString(4, "x".repeat(127));
        builder.form(null).placeOn(buffer);

        assertThat(LinePointer.length(page.linePointer(1))).isEqualTo(175);
        assertThat(hex(page.upper() + 18, 32))
                .isEqualTo("0500" + "0208" + "1800" + "0107616200000000" + "0500000000000000" + "07000000" + "0c020000"
                        + "7878");
    }

    @Test
    void aCtidStoresItsBlockHighHalfFirst() {
        builder.reset(desc()).form(null).placeOn(buffer);
        HeapTuple stored = new HeapTuple();
        stored.wrap(desc(), buffer, 1);
        stored.setCtid(Tid.of(0x01020304, 0x0506));

        assertThat(hex(page.upper() + 12, 6)).isEqualTo("020104030605");
        stored.setCtid(Tid.MOVED_PARTITIONS);
        assertThat(Tid.toString(stored.ctid())).isEqualTo("(4294967295,65533)");
    }

    @Test
    void aPageOfEmptyRowsIsFullAt291LinesUntilOneIsUnused() {
        HeapTuple empty = builder.reset(desc()).form(null);
        while (page.freeSpace() >= 24) {
            empty.placeOn(buffer);
        }
        int[] holes = IntStream.rangeClosed(1, 100).map(page::linePointer).toArray();
        IntStream.rangeClosed(1, 100)
                .forEach(line -> page.setLinePointer(line, LinePointer.of(LinePointer.DEAD, 0, 0)));
        page.repairFragmentation(holes, holes.length, new UnsafeBuffer(new byte[Page.SIZE]));

        assertThat(page.lineCount()).isEqualTo(291);
        assertThat(page.freeSpace()).isZero();
        page.setLinePointer(7, LinePointer.UNUSED);
        page.truncateLinePointers(0);
        assertThat(page.freeSpace()).isEqualTo(8192 - 191 * 24 - 24 - 292 * 4);
        assertThat(page.claimLine()).isEqualTo(7);
    }

    @Test
    void anyRowReadsBackAndAnUpdateKeepsWhatItLeavesAlone() {
        Random random = new Random(1);
        for (int row = 0; row < 300; row++) {
            writeAndUpdate(random);
        }
    }

    @ParameterizedTest
    @CsvSource({"126, 152", "127, 159"})
    void textOfUpTo126BytesHasAOneByteLength(int bytes, int tupleLength) {
        byte[] data = "y".repeat(bytes).getBytes(UTF_8);
        HeapTuple tuple =
                builder.reset(desc(1, TEXT)).setFixed(0, 1).setBytes(1, data).form(null);

        assertThat(tuple.length()).isEqualTo(tupleLength);
        assertThat(tuple.getBytes(1)).isEqualTo(data);
        assertThat(tuple.dataLength(0)).isOne();
    }

    @ParameterizedTest
    @CsvSource({"8, 24", "9, 32", "72, 32", "73, 40", "1600, 224"})
    void theNullBitmapTakesOneBitForEachColumn(int columns, int hoff) {
        builder.reset(desc(IntStream.range(0, columns).map(column -> 4).toArray()))
                .setFixed(columns - 1, 7)
                .form(null)
                .placeOn(buffer);

        assertThat(TupleHeader.at(page.bytes(), page.upper()).hoff()).isEqualTo(hoff);
        assertThat(page.bytes().getInt(page.upper() + hoff)).isEqualTo(7);
    }

    @Test
    void aHeaderThatWouldCrossTheEndOfItsPageIsRefused() {
        assertThatThrownBy(() -> TupleHeader.at(page.bytes(), Page.SIZE - 8))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> page.linePointer((Page.SIZE - Page.HEADER_SIZE) / Page.LINE_POINTER_SIZE + 1))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void aColumnIsCopiedWithItsNullIntoAnotherPlace() {
        HeapTuple source = builder.reset(desc(4, TEXT, 2))
                .setString(1, "ab")
                .setFixed(2, -3)
                .form(null)
                .copy();
        builder.reset(desc(2, 4, TEXT))
                .setFixed(1, 1)
                .copy(0, source, 2)
                .copy(1, source, 0)
                .copy(2, source, 1);

        assertThat(read(builder.form(null))).containsExactly(-3L, null, "ab");
        assertThat(builder.form(null).desc().attribute(2).length()).isEqualTo(TEXT);
    }

    private void writeAndUpdate(Random random) {
        int[] lengths = random.ints(random.nextInt(20), 0, 5)
                .map(kind -> kind == 4 ? TEXT : 1 << kind)
                .toArray();
        List<Object> values = new ArrayList<>();
        builder.reset(desc(lengths));
        for (int column = 0; column < lengths.length; column++) {
            values.add(setRandom(random, column, lengths[column]));
        }
        HeapTuple old = builder.form(null).copy();
        assertThat(read(old)).isEqualTo(values);

        List<Object> changed = new ArrayList<>(values);
        builder.reset(desc(lengths));
        for (int column = random.nextInt(3); column < lengths.length; column += 1 + random.nextInt(4)) {
            changed.set(column, setRandom(random, column, lengths[column]));
        }
        HeapTuple updated = builder.form(old);
        assertThat(read(updated)).isEqualTo(changed);
        assertThat(updated.sameBytes(old, IntStream.range(0, lengths.length).toArray()))
                .isEqualTo(changed.equals(values));
    }

    private Object setRandom(Random random, int column, int length) {
        if (random.nextInt(5) == 0) {
            builder.setNull(column);
            return null;
        }
        if (length == TEXT) {
            String text = Character.toString('a' + random.nextInt(2))
                    .repeat(random.nextBoolean() ? random.nextInt(3) : 124 + random.nextInt(6));
            builder.setString(column, text);
            return text;
        }
        long number = random.nextLong() >> (64 - 8 * length);
        builder.setFixed(column, number);
        return number;
    }

    private static List<Object> read(HeapTuple tuple) {
        return IntStream.range(0, tuple.desc().columnCount())
                .<Object>mapToObj(
                        n -> tuple.isNull(n) ? null : tuple.isVarlena(n) ? tuple.getString(n) : tuple.getFixed(n))
                .toList();
    }

    private String hex(int offset, int length) {
        return HexFormat.of().formatHex(page.bytes().byteArray(), offset, offset + length);
    }

    private static TupleDesc desc(int... lengths) {
        return new TupleDesc(Arrays.stream(lengths)
                .mapToObj(length -> new Attribute("c", length))
                .toList());
    }
}
