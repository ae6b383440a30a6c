package io.tuplock.internal.sql.function;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.tuple.Infomask;
import io.tuplock.internal.tuple.TupleHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A copy of a page, as pageinspect shows it. Any bytes may be passed in, so nothing in them is trusted. */
final class RawPage {
    private static final int TUPLE_FIELDS = 10;
    private static final int LAYOUT_VERSION = 4;

    private final byte[] bytes;
    private final Page page = new Page(new UnsafeBuffer(new byte[Page.SIZE]));

    RawPage(byte[] bytes) {
        if (bytes.length != Page.SIZE) {
            throw ErrorFields.withDetail(
                    Errors.error(Errors.INVALID_PARAMETER_VALUE, "invalid page size"),
                    "Expected " + Page.SIZE + " bytes, got " + bytes.length + ".");
        }
        this.bytes = bytes;
        page.bytes().putBytes(0, bytes);
    }

    /** The log has no bytes to give an LSN in, and there is no checksum. */
    @Nullable
    Object[] header() {
        int flags = IntStream.of(Page.HAS_FREE_LINES, Page.PAGE_FULL, Page.ALL_VISIBLE)
                .filter(page::hasFlag)
                .sum();
        return new Object[] {
            "0/0",
            (short) 0,
            (short) flags,
            page.lower(),
            page.upper(),
            Page.SIZE,
            Page.SIZE,
            (short) LAYOUT_VERSION,
            Integer.toUnsignedLong(page.pruneXid())
        };
    }

    void items(Predicate<@Nullable Object[]> rows) {
        int lines = Math.min(page.lineCount(), Page.MAX_LINES);
        for (int line = 1; line <= lines; line++) {
            int pointer = page.linePointer(line);
            int offset = LinePointer.offset(pointer);
            int length = LinePointer.length(pointer);
            List<@Nullable Object> row = new ArrayList<>(
                    List.of((short) line, (short) offset, (short) LinePointer.state(pointer), (short) length));
            boolean stored = length > TupleHeader.SIZE && offset % Page.MAX_ALIGN == 0 && offset + length <= Page.SIZE;
            row.addAll(stored ? tuple(offset, length) : Collections.nCopies(TUPLE_FIELDS, null));
            if (!rows.test(row.toArray())) {
                return;
            }
        }
    }

    private List<@Nullable Object> tuple(int offset, int length) {
        TupleHeader header = TupleHeader.at(page.bytes(), offset);
        int hoff = header.hoff();
        int bitmapBytes = (((header.bits() & Infomask.COLUMN_COUNT) >>> Short.SIZE) + Byte.SIZE - 1) / Byte.SIZE;
        boolean sound = hoff > TupleHeader.SIZE && hoff <= length;
        boolean hasBitmap = sound && header.has(Infomask.HAS_NULL) && TupleHeader.SIZE + bitmapBytes <= hoff;
        return Arrays.asList(
                Integer.toUnsignedLong(header.rawXmin()),
                Integer.toUnsignedLong(header.rawXmax()),
                header.rawCommandId(),
                header.ctid(),
                header.infomask2(),
                header.infomask(),
                (short) hoff,
                hasBitmap ? bits(offset + TupleHeader.SIZE, bitmapBytes) : null,
                null,
                sound ? Arrays.copyOfRange(bytes, offset + hoff, offset + length) : null);
    }

    private String bits(int start, int count) {
        return IntStream.range(0, count * Byte.SIZE)
                .mapToObj(bit -> (bytes[start + bit / Byte.SIZE] >> bit % Byte.SIZE & 1) == 0 ? "0" : "1")
                .collect(Collectors.joining());
    }
}
