package io.tuplock.internal.server;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.TuplockException;
import java.util.List;

/** ErrorResponse and NoticeResponse. */
final class ErrorMessages {
    /** Detail, hint, position, context, schema, table, column and constraint. */
    private static final List<Character> OPTIONAL_FIELDS = List.of('D', 'H', 'P', 'W', 's', 't', 'c', 'n');

    private ErrorMessages() {}

    static void error(TuplockException error, MessageWriter out) {
        ByteSink body = out.begin('E');
        String severity = ErrorFields.isFatal(error) ? "FATAL" : "ERROR";
        putBasics(body, severity, error.sqlState(), String.valueOf(error.getMessage()));
        for (char letter : OPTIONAL_FIELDS) {
            ErrorFields.field(error, letter)
                    .filter(text -> letter != 'P' || !text.equals("0"))
                    .ifPresent(text -> put(body, letter, text));
        }
        body.putByte(0);
        out.end();
    }

    static void notice(Notice notice, MessageWriter out) {
        ByteSink body = out.begin('N');
        putBasics(body, notice.severity(), notice.sqlState(), notice.message());
        notice.detail().ifPresent(detail -> put(body, 'D', detail));
        body.putByte(0);
        out.end();
    }

    private static void putBasics(ByteSink body, String severity, String sqlState, String message) {
        put(body, 'S', severity);
        put(body, 'V', severity);
        put(body, 'C', sqlState);
        put(body, 'M', message);
    }

    private static void put(ByteSink body, char field, String text) {
        body.putByte(field);
        body.putText(text.replace('\0', ' '));
        body.putByte(0);
    }
}
