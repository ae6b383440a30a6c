package io.tuplock.internal.copy;

import io.tuplock.internal.sql.type.ByteSink;

/** Cuts COPY's text and CSV formats into lines. All must end as the first does, which catches damage in transit. */
final class CopyLines {
    private enum Ending {
        UNKNOWN,
        LF,
        CR,
        CRLF
    }

    private final CopyStream stream;
    private final CopyOptions options;
    private Ending ending = Ending.UNKNOWN;

    CopyLines(CopyStream stream, CopyOptions options) {
        this.stream = stream;
        this.options = options;
    }

    static boolean isEndMarker(ByteSink line) {
        return line.size() == 2 && line.array()[0] == '\\' && line.array()[1] == '.';
    }

    /** Gathers the next line without its end. Returns false, and has read up to CopyDone, if the data has ended. */
    boolean read(ByteSink line) {
        line.truncate(0);
        boolean csv = options.isCsv();
        boolean quoted = false;
        for (int next = stream.readInto(line); next != CopyStream.END; next = stream.readInto(line)) {
            if (csv ? quoted && options.isEscape(next, stream.peek()) : next == '\\') {
                if (stream.readInto(line) == '.' && !csv) {
                    endMarker(line);
                    return false;
                }
            } else if (csv && next == options.quote) {
                quoted = !quoted;
            } else if (!quoted && (next == '\n' || next == '\r')) {
                line.truncate(line.size() - 1);
                endLine(next);
                return true;
            }
        }
        return line.size() > 0;
    }

    private void endLine(int first) {
        boolean pair = first == '\r' && ending != Ending.CR && stream.peek() == '\n';
        Ending found = first == '\n' ? Ending.LF : pair ? Ending.CRLF : Ending.CR;
        if (ending != Ending.UNKNOWN && found != ending) {
            throw CopyIn.badFormat((options.isCsv() ? "unquoted " : "literal ")
                    + (first == '\n' ? "newline" : "carriage return") + " found in data");
        }
        if (pair) {
            stream.read();
        }
        ending = found;
    }

    /** Only the text format has the marker, and whatever follows it is dropped. */
    private void endMarker(ByteSink line) {
        int next = stream.read();
        if (!isEndMarker(line) || (next != '\n' && next != '\r')) {
            throw CopyIn.badFormat("end-of-copy marker is not alone on its line");
        }
        endLine(next);
        stream.skipRest();
    }
}
