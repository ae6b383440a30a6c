package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.Utf8;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Reads COPY's text and CSV formats: first a whole line, and then its fields. */
final class TextRows extends CopyIn {
    /** The letters that stand for the characters from backspace to carriage return. */
    static final String CONTROL_LETTERS = "btnvfr";

    private final CopyOptions options;
    private final boolean csv;
    private final byte[] nullBytes;
    private final ByteSink text = new ByteSink(256);
    private final ByteSink field = new ByteSink(64);
    private int at;

    TextRows(CopyRequest request, CopyOptions options, CopyStream stream) {
        super(request, stream);
        this.options = options;
        csv = options.format() == CopyOptions.Format.CSV;
        nullBytes = options.nullBytes();
    }

    static boolean isEndMarker(ByteSink line) {
        return line.size() == 2 && line.array()[0] == '\\' && line.array()[1] == '.';
    }

    @Override
    boolean readRow(@Nullable Object[] values) {
        if (line == 1 && options.header() && readLine()) {
            line++;
        }
        // PostgreSQL 18 takes the marker for data in CSV, but psql before 18 sends it there too.
        if (!readLine() || isEndMarker(text)) {
            stream.skipRest();
            return false;
        }
        at = 0;
        for (int i = 0; i < columns.size(); i++) {
            ResultColumn next = columns.get(i);
            if (at > text.size()) {
                throw badFormat("missing data for column \"" + next.name() + "\"");
            }
            column = next;
            values[i] = readField() ? next.type().parse(Utf8.decode(field.array(), 0, field.size())) : null;
            column = null;
        }
        if (at <= text.size() && text.size() > 0) {
            throw badFormat("extra data after last expected column");
        }
        return true;
    }

    /** Gathers the next line without its end, which may be LF, CRLF or CR. */
    private boolean readLine() {
        text.truncate(0);
        boolean quoted = false;
        for (int next = stream.readInto(text); next != CopyStream.END; next = stream.readInto(text)) {
            if (csv ? quoted && isEscape(next, stream.peek()) : next == '\\') {
                stream.readInto(text);
            } else if (csv && next == options.quote()) {
                quoted = !quoted;
            } else if (!quoted && (next == '\n' || next == '\r')) {
                text.truncate(text.size() - 1);
                if (next == '\r' && stream.peek() == '\n') {
                    stream.read();
                }
                return true;
            }
        }
        if (quoted) {
            throw badFormat("unterminated CSV quoted field");
        }
        return text.size() > 0;
    }

    private boolean isEscape(int current, int following) {
        return current == options.escape() && (following == options.quote() || following == options.escape());
    }

    /** Decodes the next field and steps over its delimiter. Returns false if it is NULL. */
    private boolean readField() {
        field.truncate(0);
        int start = at;
        boolean quoted = false;
        while (at < text.size() && (quoted || peek() != options.delimiter())) {
            int next = text.array()[at++];
            if (!csv) {
                field.putByte(next == '\\' && at < text.size() ? unescape() : next);
            } else if (quoted && isEscape(next, peek())) {
                field.putByte(text.array()[at++]);
            } else if (next == options.quote()) {
                quoted = !quoted;
            } else {
                field.putByte(next);
            }
        }
        return !Arrays.equals(text.array(), start, at++, nullBytes, 0, nullBytes.length);
    }

    private int peek() {
        return at < text.size() ? text.array()[at] & 0xFF : CopyStream.END;
    }

    private int unescape() {
        if (Character.digit(peek(), 8) >= 0) {
            return readNumber(8, 3);
        }
        int letter = text.array()[at++];
        if (letter == 'x' && Character.digit(peek(), 16) >= 0) {
            return readNumber(16, 2);
        }
        int control = CONTROL_LETTERS.indexOf(letter);
        return control < 0 ? letter : '\b' + control;
    }

    private int readNumber(int radix, int maxDigits) {
        int value = 0;
        for (int digits = 0; digits < maxDigits && Character.digit(peek(), radix) >= 0; digits++) {
            value = value * radix + Character.digit(text.array()[at++], radix);
        }
        return value;
    }
}
