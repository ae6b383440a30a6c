package io.tuplock;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tuplock.internal.index.IndexKey;
import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.tuple.Attribute;
import io.tuplock.internal.tuple.HeapTuple;
import org.agrona.concurrent.UnsafeBuffer;

/** Turns a {@link Range} and the arguments of one run into the keys that an index scan wants. */
final class KeyArguments {
    private final Arguments args;
    private final KeyRange keys = new KeyRange();
    private final IndexTuple prefix = new IndexTuple();
    private final IndexTuple key = new IndexTuple();
    private final UnsafeBuffer text = new UnsafeBuffer();

    KeyArguments(Arguments args) {
        this.args = args;
    }

    KeyRange bind(Table table, int[] keyColumns, Range range) {
        boolean known = true;
        prefix.clear();
        for (int i = 0; i < range.prefix; i++) {
            known &= add(prefix, table.columns[keyColumns[i]], i);
        }
        keys.startingWith(prefix);
        if (range.isBounded()) {
            Column column = table.columns[keyColumns[range.prefix]];
            int position = range.prefix;
            keys.notNullAfter(prefix);
            if (range.lower != null) {
                known &= add(key.set(prefix), column, position++);
                keys.from(key, range.lower == Range.Limit.INCLUSIVE);
            }
            if (range.upper != null) {
                known &= add(key.set(prefix), column, position);
                keys.to(key, range.upper == Range.Limit.INCLUSIVE);
            }
        }
        return known ? keys : keys.none();
    }

    /** Whether a row's key is among those last bound. */
    boolean include(IndexKey indexKey, HeapTuple row) {
        return indexKey.form(row, key) && keys.contains(key);
    }

    /** Returns false if the argument is NULL. One that the column cannot hold still has its place in the order. */
    private boolean add(IndexTuple into, Column column, int position) {
        if (args.isNull(position)) {
            return false;
        }
        if (column.type.storedLength != Attribute.VARLENA) {
            into.addInteger(args.getLong(position));
        } else {
            String value = args.getString(position);
            text.wrap((column.type == Column.Type.CHAR ? column.padded(value) : value).getBytes(UTF_8));
            into.addString(text, 0, text.capacity());
        }
        return true;
    }
}
