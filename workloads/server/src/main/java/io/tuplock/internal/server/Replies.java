package io.tuplock.internal.server;

import io.tuplock.internal.copy.CopyIn;
import io.tuplock.internal.copy.CopyOut;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.CopySource;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what statements produce into messages, as printtup does. */
final class Replies implements ResultSink {
    private final MessageReader in;
    private final MessageWriter out;
    private final SessionParameters parameters;
    private final Runnable forgetStatements;

    private RowFormat format = RowFormat.NONE;
    private boolean simple;
    private boolean completed;
    private @Nullable CopyOut copy;

    Replies(MessageReader in, MessageWriter out, SessionParameters parameters, Runnable forgetStatements) {
        this.in = in;
        this.out = out;
        this.parameters = parameters;
        this.forgetStatements = forgetStatements;
    }

    /** Prepares for a simple query, whose rows are described as they come, and are text. */
    void expectQuery() {
        expect(RowFormat.NONE);
        simple = true;
    }

    /** Prepares for a portal's rows, which the client has had described if it wanted to. */
    void expect(RowFormat rows) {
        format = rows;
        simple = false;
        completed = false;
        copy = null;
    }

    /** Answers a text that held no statement. */
    void finish() {
        if (!completed) {
            out.send('I');
        }
    }

    @Override
    public void columns(List<ResultColumn> columns) {
        if (simple) {
            format = RowFormat.text(columns);
            format.describe(out);
        }
    }

    @Override
    public void row(@Nullable Object[] values) {
        if (copy != null) {
            copy.row(values);
        } else {
            format.write(parameters.rowWriter(), values, out.begin('D'));
            out.end();
        }
    }

    @Override
    public void complete(Command command, long rows) {
        if (copy != null) {
            copy.finish();
            copy = null;
        }
        completed = true;
        out.begin('C');
        out.putString(command.tag(rows));
        out.end();
        if (command == Command.DISCARD_ALL || command == Command.DEALLOCATE_ALL) {
            forgetStatements.run();
        }
    }

    /** A notice goes out at once, since the statement may now wait for long. */
    @Override
    public void notice(Notice notice) {
        ErrorMessages.notice(notice, out);
        out.flush();
    }

    @Override
    public CopySource copyIn(CopyRequest request) {
        return CopyIn.begin(request, in, out, this::notice);
    }

    @Override
    public void copyOut(CopyRequest request) {
        copy = new CopyOut(request, parameters.copyWriter(), out);
    }
}
