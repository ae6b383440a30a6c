package io.tuplock.internal.copy;

import io.tuplock.internal.copy.CopyOptions.Format;
import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.wire.FieldWriter;
import io.tuplock.internal.wire.MessageWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One COPY TO STDOUT. */
public final class CopyOut {
    private final CopyOptions options;
    private final MessageWriter out;
    private final FieldWriter fieldWriter;
    private final SqlType[] types;
    private final boolean[] allBinary;
    private final byte[] nullBytes;
    private final ByteSink field = new ByteSink(64);
    private boolean signed;

    /** Checks the options, and tells the client that data follows. */
    public CopyOut(CopyRequest request, FieldWriter fieldWriter, MessageWriter out) {
        this.options = new CopyOptions(request, false);
        this.out = out;
        this.fieldWriter = fieldWriter;
        types = request.columns().stream().map(ResultColumn::type).toArray(SqlType[]::new);
        allBinary = new boolean[types.length];
        Arrays.fill(allBinary, true);
        nullBytes = options.nullBytes;

        options.announce('H', types.length, out);
        if (options.header) {
            SqlType[] allText = new SqlType[types.length];
            Arrays.fill(allText, SqlType.TEXT);
            writeLine(
                    allText, request.columns().stream().map(ResultColumn::name).toArray(), new boolean[types.length]);
        }
    }

    public void row(@Nullable Object[] values) {
        if (options.format == Format.BINARY) {
            fieldWriter.writeRow(types, allBinary, values, beginBinary());
            out.end();
        } else {
            writeLine(types, values, options.forceQuote);
        }
    }

    public void finish() {
        if (options.format == Format.BINARY) {
            beginBinary().putShort(-1);
            out.end();
        }
        out.send('c');
    }

    /** The file's header shares the first row's message, which some drivers count on. */
    private ByteSink beginBinary() {
        ByteSink body = out.begin('d');
        if (!signed) {
            body.put(CopyOptions.BINARY_SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
            body.putInt(0); // Flags.
            body.putInt(0); // The length of the header's extension.
            signed = true;
        }
        return body;
    }

    private void writeLine(SqlType[] columnTypes, @Nullable Object[] values, boolean[] forceQuote) {
        ByteSink line = out.begin('d');
        for (int i = 0; i < columnTypes.length; i++) {
            if (i > 0) {
                line.putByte(options.delimiter);
            }
            Object value = values[i];
            if (value == null) {
                line.put(nullBytes);
                continue;
            }
            field.truncate(0);
            columnTypes[i].writeText(value, field);
            if (options.format == Format.CSV) {
                quoteField(line, forceQuote[i]);
            } else {
                escapeField(line);
            }
        }
        line.putByte('\n');
        out.end();
    }

    private void escapeField(ByteSink line) {
        for (int i = 0; i < field.size(); i++) {
            int next = field.array()[i];
            boolean control = next >= '\b' && next <= '\r';
            if (control || next == '\\' || next == options.delimiter) {
                line.putByte('\\');
            }
            line.putByte(control ? TextRows.CONTROL_LETTERS.charAt(next - '\b') : next);
        }
    }

    private void quoteField(ByteSink line, boolean forced) {
        if (!forced && !needsQuotes()) {
            line.put(field.array(), 0, field.size());
            return;
        }
        line.putByte(options.quote);
        for (int i = 0; i < field.size(); i++) {
            int next = field.array()[i];
            if (next == options.quote || next == options.escape) {
                line.putByte(options.escape);
            }
            line.putByte(next);
        }
        line.putByte(options.quote);
    }

    private boolean needsQuotes() {
        byte[] bytes = field.array();
        for (int i = 0; i < field.size(); i++) {
            if (bytes[i] == options.delimiter || bytes[i] == options.quote || bytes[i] == '\n' || bytes[i] == '\r') {
                return true;
            }
        }
        return Arrays.equals(bytes, 0, field.size(), nullBytes, 0, nullBytes.length)
                || (types.length == 1 && CopyLines.isEndMarker(field));
    }
}
