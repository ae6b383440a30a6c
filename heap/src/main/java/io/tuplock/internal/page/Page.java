package io.tuplock.internal.page;

import io.tuplock.internal.memory.OffHeap;
import io.tuplock.internal.memory.PageBuffer;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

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

    private static final int FLAGS_OFFSET = 10;
    private static final int LOWER_OFFSET = 12;
    private static final int UPPER_OFFSET = 14;
    private static final int SPECIAL_OFFSET = 16;
    private static final int VERSION_OFFSET = 18;
    private static final int PRUNE_XID_OFFSET = 20;
    private static final int LAYOUT_VERSION = 4;

    private final PageBuffer bytes;
    private final LineSummary summary = new LineSummary();

    /** Formats zeroed memory as an empty page. */
    public Page(UnsafeBuffer bytes) {
        this.bytes = new PageBuffer(bytes);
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
        return bytes.getShort(LOWER_OFFSET);
    }

    public int upper() {
        return bytes.getShort(UPPER_OFFSET);
    }

    public boolean hasFlag(int flag) {
        return (bytes.getShort(FLAGS_OFFSET) & flag) != 0;
    }

    public void setFlag(int flag, boolean on) {
        int flags = bytes.getShort(FLAGS_OFFSET);
        putShort(FLAGS_OFFSET, on ? flags | flag : flags & ~flag);
    }

    /** The oldest xid that may have left garbage here, or 0. */
    public int pruneXid() {
        return bytes.getInt(PRUNE_XID_OFFSET);
    }

    public void setPruneXid(int xid) {
        bytes.putInt(PRUNE_XID_OFFSET, xid);
    }

    public int lineCount() {
        return (lower() - HEADER_SIZE) / LINE_POINTER_SIZE;
    }

    /** The pointer of a line from 1 to {@link #lineCount}. */
    public int linePointer(int line) {
        return bytes.getInt(offsetOfLine(line));
    }

    /** As {@link #linePointer}, for a line that may since have been cut off, which reads as unused. */
    public int linePointerOrUnused(int line) {
        return line >= 1 && line <= lineCount() ? linePointer(line) : LinePointer.UNUSED;
    }

    public void setLinePointer(int line, int pointer) {
        bytes.putInt(offsetOfLine(line), pointer);
        summary.set(line, LinePointer.isNormal(pointer));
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
    }

    /** Packs the tuples against the end of the page, line 1 highest. Needs the cleanup lock. */
    public void repairFragmentation(UnsafeBuffer scratch) {
        scratch.putBytes(upper(), bytes, upper(), SIZE - upper());
        int upper = SIZE;
        // Neighbours mostly move by the same distance, so each such run is copied in one piece.
        int runEnd = SIZE;
        int shift = 0;
        for (int line = 1, lines = lineCount(); line <= lines; line++) {
            int pointer = linePointer(line);
            if (LinePointer.isNormal(pointer)) {
                int target = upper - maxAlign(LinePointer.length(pointer));
                if (target - LinePointer.offset(pointer) != shift) {
                    copyRun(scratch, upper, runEnd, shift);
                    runEnd = upper;
                    shift = target - LinePointer.offset(pointer);
                }
                bytes.putInt(offsetOfLine(line), pointer + shift); // The offset is the pointer's lowest field.
                upper = target;
            }
        }
        copyRun(scratch, upper, runEnd, shift);
        putShort(UPPER_OFFSET, upper);
        truncateLinePointers(0);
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

    private void copyRun(UnsafeBuffer scratch, int start, int end, int shift) {
        if (shift != 0) {
            bytes.putBytes(start, scratch, start - shift, end - start);
        }
    }

    private int firstUnusedLine() {
        if (hasFlag(HAS_FREE_LINES)) {
            for (int line = 1, lines = lineCount(); line <= lines; line++) {
                if (linePointer(line) == LinePointer.UNUSED) {
                    return line;
                }
            }
        }
        return 0;
    }

    private static int offsetOfLine(int line) {
        return HEADER_SIZE + (line - 1) * LINE_POINTER_SIZE;
    }

    private void putShort(int offset, int value) {
        bytes.putShort(offset, (short) value);
    }
}
