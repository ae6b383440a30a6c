package io.tuplock.internal.page;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.PageBuffer;
import io.tuplock.internal.memory.Unchecked;
import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A heap page. Line pointers grow up from the header, and tuples down from the end.
 *
 * <pre>
 * 0     8          10      12      14      16        18        20          24
 * | lsn | checksum | flags | lower | upper | special | version | prune_xid | line 1 | line 2 | ... tuple 2 | tuple 1 |
 * </pre>
 */
public final class Page {
    public static final int SIZE = OffHeap.PAGE_BYTES;
    public static final int HEADER_SIZE = 24;
    public static final int MAX_ALIGN = 8;
    public static final int MAX_LINES = 291;
    public static final int MAX_TUPLE_SIZE = 8160;
    public static final int LINE_POINTER_SIZE = 4;

    public static final int HAS_FREE_LINES = 0x1;
    /** An update found no room here, so pruning is worth trying. */
    public static final int PAGE_FULL = 0x2;

    public static final int ALL_VISIBLE = 0x4;

    public static final int LSN_OFFSET = 0;

    private static final int FLAGS_OFFSET = 10;
    private static final int LOWER_OFFSET = 12;
    private static final int UPPER_OFFSET = 14;
    private static final int SPECIAL_OFFSET = 16;
    private static final int VERSION_OFFSET = 18;
    private static final int PRUNE_XID_OFFSET = 20;
    private static final int LAYOUT_VERSION = 4;

    private final PageBuffer bytes;
    private final byte @Nullable [] array;
    private final long address;
    private final int lineCapacity;
    private final LineSummary summary = new LineSummary();

    /** The tuples from this offset on are those that the last prune left. PostgreSQL has them in line order. */
    private int packedFrom = SIZE;

    /** Formats zeroed memory as an empty page. */
    public Page(UnsafeBuffer bytes) {
        this.bytes = new PageBuffer(bytes);
        bytes.boundsCheck(0, HEADER_SIZE);
        array = bytes.byteArray();
        address = bytes.addressOffset();
        lineCapacity = (bytes.capacity() - HEADER_SIZE) / LINE_POINTER_SIZE;
        putShort(LOWER_OFFSET, HEADER_SIZE);
        putShort(UPPER_OFFSET, SIZE);
        putShort(SPECIAL_OFFSET, SIZE);
        putShort(VERSION_OFFSET, SIZE | LAYOUT_VERSION);
    }

    public static int maxAlign(int length) {
        return BitUtil.align(length, MAX_ALIGN);
    }

    public PageBuffer bytes() {
        return bytes;
    }

    public LineSummary summary() {
        return summary;
    }

    public int lower() {
        return getShort(LOWER_OFFSET);
    }

    public int upper() {
        return getShort(UPPER_OFFSET);
    }

    public boolean hasFlag(int flag) {
        return (getShort(FLAGS_OFFSET) & flag) != 0;
    }

    public void setFlag(int flag, boolean on) {
        int flags = getShort(FLAGS_OFFSET);
        putShort(FLAGS_OFFSET, on ? flags | flag : flags & ~flag);
    }

    /** The position of the last log record that changed this page, which is 0 in an unlogged table. */
    public long logPosition() {
        return bytes.getLong(LSN_OFFSET);
    }

    public void setLogPosition(long position) {
        bytes.putLong(LSN_OFFSET, position);
    }

    /** The oldest xid that may have left garbage here, or 0. */
    public int pruneXid() {
        return Unchecked.getInt(array, address + PRUNE_XID_OFFSET);
    }

    public void setPruneXid(int xid) {
        Unchecked.putInt(array, address + PRUNE_XID_OFFSET, xid);
    }

    public int lineCount() {
        return (lower() - HEADER_SIZE) / LINE_POINTER_SIZE;
    }

    /** The pointer of a line from 1 to {@link #lineCount}. */
    public int linePointer(int line) {
        return Unchecked.getInt(array, addressOfLine(line));
    }

    /** As {@link #linePointer}, for a line that may since have been cut off, which reads as unused. */
    public int linePointerOrUnused(int line) {
        return line >= 1 && line <= lineCount() ? linePointer(line) : LinePointer.UNUSED;
    }

    public void setLinePointer(int line, int pointer) {
        Unchecked.putInt(array, addressOfLine(line), pointer);
        summary.set(line, pointer);
    }

    /** Room for one more tuple, after its line pointer. Mirrors PageGetHeapFreeSpace. */
    public int freeSpace() {
        if (lineCount() >= MAX_LINES && firstUnusedLine() == 0) {
            return 0;
        }
        return Math.max(0, upper() - lower() - LINE_POINTER_SIZE);
    }

    /** The first half of PageAddItem: the lowest unused line, or else a new one. {@link #putTuple} must follow. */
    public int claimLine() {
        int line = firstUnusedLine();
        if (line == 0) {
            setFlag(HAS_FREE_LINES, false);
            line = lineCount() + 1;
            putShort(LOWER_OFFSET, offsetOfLine(line + 1));
        }
        return line;
    }

    /** Copies in a tuple that fits, which no snapshot but its maker's sees yet. */
    public void putTuple(int line, DirectBuffer source, int start, int length) {
        int offset = upper() - maxAlign(length);
        assert offset >= lower() : "no room for " + length + " bytes";
        putShort(UPPER_OFFSET, offset);
        bytes.putBytes(offset, source, start, length);
        setLinePointer(line, LinePointer.of(LinePointer.NORMAL, offset, length));
        setFlag(ALL_VISIBLE, false);
        summary.noteNewest(line);
    }

    /**
     * Makes the free space one piece again, as PageRepairFragmentation does. Needs the cleanup lock.
     *
     * <p>Where tuples have one size, the lowest are moved into the holes, so a prune that removes one version moves one
     * and not half the page. The order that this leaves shows nowhere, since {@link #image} restores PostgreSQL's.
     *
     * @param holes the line pointers that the removed tuples had. They are overwritten
     */
    public void repairFragmentation(int[] holes, int count, UnsafeBuffer scratch) {
        if (!fillHoles(holes, count)) {
            packInLineOrder(scratch);
        }
        packedFrom = upper();
        truncateLinePointers(0);
    }

    /** The page's bytes with every tuple where PostgreSQL has it, for get_raw_page. Needs a lock. */
    public byte[] image() {
        byte[] image = new byte[SIZE];
        bytes.getBytes(0, image);
        UnsafeBuffer view = new UnsafeBuffer(image);
        for (int line = 1, target = SIZE; line <= lineCount(); line++) {
            int pointer = linePointer(line);
            if (LinePointer.isNormal(pointer) && LinePointer.offset(pointer) >= packedFrom) {
                int length = LinePointer.length(pointer);
                target -= maxAlign(length);
                bytes.getBytes(LinePointer.offset(pointer), image, target, maxAlign(length));
                view.putInt(offsetOfLine(line), LinePointer.of(LinePointer.NORMAL, target, length));
            }
        }
        return image;
    }

    /** Gives up, with the page sound but not packed, if the holes and the tuples that would move differ in size. */
    private boolean fillHoles(int[] holes, int count) {
        int size = maxAlign(LinePointer.length(holes[0]));
        int oldUpper = upper();
        int newUpper = oldUpper + count * size;
        int unfilled = 0;
        for (int i = 0; i < count; i++) {
            int hole = holes[i];
            if (LinePointer.offset(hole) >= newUpper && maxAlign(LinePointer.length(hole)) == size) {
                holes[unfilled++] = hole;
            } else if (!isTile(hole, oldUpper, size)) {
                return false;
            }
        }
        int lines = lineCount();
        int line = Math.max(1, Math.min(summary.newestLine(), lines));
        for (int left = lines; unfilled > 0 && left > 0; left--, line = line == 1 ? lines : line - 1) {
            long at = addressOfLine(line);
            int pointer = Unchecked.getInt(array, at);
            if (LinePointer.isNormalBefore(pointer, newUpper)) {
                if (!isTile(pointer, oldUpper, size)) {
                    return false;
                }
                int from = LinePointer.offset(pointer);
                int to = LinePointer.offset(holes[--unfilled]);
                for (int i = 0; i < size; i += Long.BYTES) {
                    bytes.putLong(to + i, bytes.getLong(from + i));
                }
                Unchecked.putInt(array, at, pointer + to - from); // The offset is the pointer's lowest field.
            }
        }
        if (unfilled == 0) {
            putShort(UPPER_OFFSET, newUpper);
        }
        return unfilled == 0;
    }

    /** As many such tiles as there are holes cover the space that is freed, so no other tuple can hide in it. */
    private static boolean isTile(int pointer, int start, int size) {
        return maxAlign(LinePointer.length(pointer)) == size && (LinePointer.offset(pointer) - start) % size == 0;
    }

    /**
     * Packs the tuples against the end of the page, line 1 highest.
     *
     * <p>Neighbours mostly move by the same distance, so each such run is copied in one piece, to its new place in
     * {@code scratch}. Only the stretch from the first run that moves to the last is copied back.
     */
    private void packInLineOrder(UnsafeBuffer scratch) {
        int upper = SIZE;
        int runEnd = SIZE;
        int shift = 0;
        int movedEnd = 0;
        for (int word = 0; word < LineSummary.WORDS; word++) {
            for (long lines = summary.versions(word); lines != 0; lines &= lines - 1) {
                long at = addressOfLine(LineSummary.firstLine(word, lines));
                int pointer = Unchecked.getInt(array, at);
                int target = upper - maxAlign(LinePointer.length(pointer));
                if (target - LinePointer.offset(pointer) != shift) {
                    if (movedEnd == 0) {
                        movedEnd = upper;
                    } else {
                        scratch.putBytes(upper, bytes, upper - shift, runEnd - upper);
                    }
                    runEnd = upper;
                    shift = target - LinePointer.offset(pointer);
                }
                Unchecked.putInt(array, at, pointer + shift); // The offset is the pointer's lowest field.
                upper = target;
            }
        }
        int movedStart = shift == 0 ? runEnd : upper;
        if (movedEnd != 0) {
            scratch.putBytes(movedStart, bytes, movedStart - shift, runEnd - movedStart);
            bytes.putBytes(movedStart, scratch, movedStart, movedEnd - movedStart);
        }
        putShort(UPPER_OFFSET, upper);
    }

    /** Cuts off trailing unused line pointers, down to {@code keep}, and notes whether others remain. */
    public void truncateLinePointers(int keep) {
        int lines = lineCount();
        while (lines > keep && linePointer(lines) == LinePointer.UNUSED) {
            lines--;
        }
        putShort(LOWER_OFFSET, offsetOfLine(lines + 1));
        setFlag(HAS_FREE_LINES, true);
        setFlag(HAS_FREE_LINES, firstUnusedLine() != 0);
    }

    /** Reads a place within the page, whatever it holds. */
    int touch(int offset) {
        return Unchecked.getInt(array, address + (offset & (SIZE - Integer.BYTES)));
    }

    private int firstUnusedLine() {
        int line = hasFlag(HAS_FREE_LINES) ? summary.firstUnused() : 0;
        return line <= lineCount() ? line : 0;
    }

    static int offsetOfLine(int line) {
        return HEADER_SIZE + (line - 1) * LINE_POINTER_SIZE;
    }

    private long addressOfLine(int line) {
        return address + HEADER_SIZE + (long) Objects.checkIndex(line - 1, lineCapacity) * LINE_POINTER_SIZE;
    }

    private int getShort(int offset) {
        return (short) Unchecked.getChar(array, address + offset);
    }

    private void putShort(int offset, int value) {
        Unchecked.putChar(array, address + offset, value);
    }
}
