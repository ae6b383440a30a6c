package io.tuplock.internal.server;

import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.wire.FieldWriter;
import io.tuplock.internal.wire.MessageWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result's columns, and which of them the client wants in binary. */
final class RowFormat {
    /** For a statement that returns no rows, which is not the same as rows of no columns. */
    static final RowFormat NONE = text(List.of());

    private final List<ResultColumn> columns;
    private final SqlType[] types;
    private final boolean[] binary;

    RowFormat(List<ResultColumn> columns, boolean[] binary) {
        this.columns = columns;
        this.binary = binary;
        types = new SqlType[binary.length];
        for (int i = 0; i < types.length; i++) {
            types[i] = columns.get(i).type();
        }
    }

    static RowFormat text(List<ResultColumn> columns) {
        return new RowFormat(columns, new boolean[columns.size()]);
    }

    /** Sends RowDescription or NoData. */
    void describe(MessageWriter out) {
        if (this == NONE) {
            out.send('n');
            return;
        }
        ByteSink body = out.begin('T');
        body.putShort(types.length);
        for (int i = 0; i < types.length; i++) {
            out.putString(columns.get(i).name());
            // No table and column number: a driver would look them up in catalogs that do not exist.
            body.putInt(0);
            body.putShort(0);
            body.putInt(types[i].oid());
            body.putShort(types[i].length());
            body.putInt(types[i].typmod());
            body.putShort(binary[i] ? 1 : 0);
        }
        out.end();
    }

    void write(FieldWriter writer, @Nullable Object[] values, ByteSink body) {
        writer.writeRow(types, binary, values, body);
    }
}
