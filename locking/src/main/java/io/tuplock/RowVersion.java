package io.tuplock;

import io.tuplock.internal.tuple.HeapTuple;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A copy of one stored version of a row, with its header as pageinspect shows it. Immutable. */
public final class RowVersion {
    final HeapTuple tuple;
    private final List<@Nullable Object> values;

    RowVersion(HeapTuple copy, List<@Nullable Object> values) {
        this.tuple = copy;
        this.values = values;
    }

    /** Where it is stored. {@link Tids} takes it apart. */
    public long tid() {
        return tuple.tid();
    }

    /** Where its successor is, or itself. */
    public long ctid() {
        return tuple.ctid();
    }

    /** The transaction that made it. */
    public long xmin() {
        return Integer.toUnsignedLong(tuple.rawXmin());
    }

    /** An xid, a multixact id if the infomask has 0x1000, or 0. */
    public long xmax() {
        return Integer.toUnsignedLong(tuple.rawXmax());
    }

    /** t_field3: cmin, cmax, or a combo id if the infomask has 0x0020. */
    public int commandId() {
        return tuple.rawCommandId();
    }

    /** t_infomask, with PostgreSQL's bits. */
    public int infomask() {
        return tuple.infomask();
    }

    /** t_infomask2: the number of columns, and the HOT and key bits. */
    public int infomask2() {
        return tuple.infomask2();
    }

    /** Its columns: Integers, Longs, Strings and nulls. */
    public List<@Nullable Object> values() {
        return values;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s xmin=%d xmax=%s%d ctid=%s infomask=%04X infomask2=%04X %s",
                Tids.toString(tid()),
                xmin(),
                tuple.xmaxIsMulti() ? "multi " : "",
                xmax(),
                Tids.toString(ctid()),
                infomask(),
                infomask2(),
                values);
    }
}
