package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.Utf8;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads COPY's text and CSV formats: a whole line, then its fields, then their values. */
final class TextRows extends CopyIn {
    /** The letters that stand for the characters from backspace to carriage return. */
    static final String CONTROL_LETTERS = "btnvfr";

    private final CopyOptions options;
    private final CopyLines lines;
    private final Consumer<Notice> notices;
    private final ByteSink text = new ByteSink(256);
    private final ByteSink field = new ByteSink(64);

    /** Each is a string, null or {@link CopySource#DEFAULT}. */
    private final List<@Nullable Object> fields = new ArrayList<>();

    private int at;
    private long skipped;

    TextRows(CopyRequest request, CopyOptions options, CopyStream stream, Consumer<Notice> notices) {
        super(request, stream);
        this.options = options;
        this.notices = notices;
        lines = new CopyLines(stream, options);
    }

    @Override
    boolean readRow(@Nullable Object[] values) {
        if (line == 1 && options.header) {
            boolean more = lines.read(text);
            if (options.matchesHeader) {
                matchHeader(more);
            }
            line++;
        }
        for (; lines.read(text); line++) {
            split();
            if (fields.size() > columns.size() && text.size() > 0) {
                throw badFormat("extra data after last expected column");
            }
            if (convert(values)) {
                return true;
            }
        }
        if (skipped > 0 && !options.silent) {
            notify(skipped + (skipped == 1 ? " row was" : " rows were") + " skipped due to data type incompatibility");
        }
        return false;
    }

    private void matchHeader(boolean present) {
        if (!present) {
            text.truncate(0);
        }
        split();
        List<String> expected = columns.stream().map(ResultColumn::name).toList();
        if (!fields.equals(expected)) {
            throw badFormat("the header line does not name the columns " + String.join(", ", expected));
        }
    }

    /** Returns false if the row is to be skipped. */
    private boolean convert(@Nullable Object[] values) {
        for (int i = 0; i < columns.size(); i++) {
            ResultColumn next = columns.get(i);
            if (i == fields.size()) {
                throw badFormat("missing data for column \"" + next.name() + "\"");
            }
            Object given = fields.get(i);
            if (given == null && options.forceNotNull[i]) {
                given = options.nullText;
            } else if (options.forceNull[i] && options.nullText.equals(given)) {
                given = null;
            }
            column = next;
            try {
                values[i] = given instanceof String string ? next.type().parse(string) : given;
            } catch (TuplockException e) {
                if (!options.skipsBadRows || !e.sqlState().startsWith("22")) {
                    throw e;
                }
                skip(next, given);
                return false;
            }
            column = null;
        }
        return true;
    }

    private void skip(ResultColumn blamed, @Nullable Object value) {
        if (options.verbose) {
            notify("skipping row due to data type incompatibility at line " + line + " for column \"" + blamed.name()
                    + "\": \"" + value + "\"");
        }
        if (++skipped > options.rejectLimit) {
            throw Errors.error(
                    "22P02",
                    "skipped more than REJECT_LIMIT (%s) rows due to data type incompatibility",
                    options.rejectLimit);
        }
        column = null;
    }

    private void notify(String message) {
        notices.accept(Notice.notice(Errors.SUCCESSFUL_COMPLETION, message));
    }

    private void split() {
        fields.clear();
        // One too many is enough to refuse the line.
        for (at = 0; at <= text.size() && fields.size() <= columns.size(); at++) {
            int start = at;
            field.truncate(0);
            int end = options.isCsv() ? readCsvField() : readTextField();
            if (is(options.nullBytes, start, end)) {
                fields.add(null);
            } else if (is(options.defaultBytes, start, end)) {
                fields.add(CopySource.DEFAULT);
            } else {
                fields.add(Utf8.decode(field.array(), 0, field.size()));
            }
        }
    }

    /** Markers are matched as they were written, so an escape or a quote makes data of one. */
    private boolean is(byte @Nullable [] marker, int start, int end) {
        return marker != null && Arrays.equals(text.array(), start, end, marker, 0, marker.length);
    }

    /** Decodes up to a delimiter, and gives the end of what it read. */
    private int readTextField() {
        while (at < text.size() && peek() != options.delimiter) {
            int next = text.array()[at++];
            if (next == '\\' && at == text.size()) {
                return at - 1; // A backslash that ends the data escapes nothing.
            }
            field.putByte(next == '\\' ? unescape() : next);
        }
        return at;
    }

    private int readCsvField() {
        boolean quoted = false;
        while (at < text.size() && (quoted || peek() != options.delimiter)) {
            int next = text.array()[at++];
            if (quoted && options.isEscape(next, peek())) {
                field.putByte(text.array()[at++]);
            } else if (next == options.quote) {
                quoted = !quoted;
            } else {
                field.putByte(next);
            }
        }
        if (quoted) {
            throw badFormat("unterminated CSV quoted field");
        }
        return at;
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
