package io.tuplock.internal.copy;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.TuplockException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One COPY FROM STDIN. It adds to each error the line and column that it was reading. */
public abstract sealed class CopyIn implements CopySource permits TextRows, BinaryRows {
    final CopyStream stream;
    final List<ResultColumn> columns;
    private final String table;

    long line;

    @Nullable
    ResultColumn column;

    CopyIn(CopyRequest request, CopyStream stream) {
        this.stream = stream;
        this.columns = request.columns();
        this.table = request.table();
    }

    /** Checks the options, and asks the client for the data. */
    public static CopySource begin(CopyRequest request, MessageReader in, MessageWriter out, Consumer<Notice> notices) {
        CopyOptions options = new CopyOptions(request, true);
        options.announce('G', request.columns().size(), out);
        out.flush();
        CopyStream stream = new CopyStream(in);
        return options.format == CopyOptions.Format.BINARY
                ? new BinaryRows(request, stream)
                : new TextRows(request, options, stream, notices);
    }

    @Override
    public final boolean next(@Nullable Object[] values) {
        try {
            line++;
            column = null;
            return readRow(values);
        } catch (TuplockException e) {
            throw ErrorFields.withContext(
                    e, "COPY " + table + ", line " + line + (column == null ? "" : ", column " + column.name()));
        }
    }

    /** Reads a row; at the end of the data, reads up to CopyDone and returns false. */
    abstract boolean readRow(@Nullable Object[] values);

    static TuplockException badFormat(String message) {
        return new TuplockException("22P04", message);
    }
}
