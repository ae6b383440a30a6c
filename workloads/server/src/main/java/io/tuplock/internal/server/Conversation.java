package io.tuplock.internal.server;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.wire.ConnectionFailure;
import io.tuplock.internal.wire.Link;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;

/** The message loop of a connection that has a session. Mirrors PostgresMain. */
final class Conversation {
    private static final String MESSAGE_TYPES = "QPBDECHSXFdcf";

    private final SqlSession session;
    private final Turns.Turn turn;
    private final Link link;
    private final MessageReader in;
    private final MessageWriter out;
    private final SessionParameters parameters;
    private final ExtendedQuery extended;
    private final Replies replies;
    private boolean skippingToSync;

    /** Whether the client has had, or asked for, all its replies, so that the next message begins a request. */
    private boolean answered = true;

    // For pg_stat_activity, which may read them a moment late.
    private volatile boolean active;
    private volatile TransactionStatus status = TransactionStatus.IDLE;
    private volatile String query = "";

    Conversation(SqlSession session, Turns.Turn turn, Link link, MessageReader in, MessageWriter out) {
        this.session = session;
        this.turn = turn;
        this.link = link;
        this.in = in;
        this.out = out;
        parameters = new SessionParameters(session);
        extended = new ExtendedQuery(session, in, out);
        replies = new Replies(in, out, parameters, extended::forgetNamedStatements);
    }

    /** Returns when the client says goodbye, and throws a fatal error if it ends in any other way. */
    void run() {
        readyForQuery();
        for (char type = nextMessage(); type != 'X' && !link.hasEnded(); type = nextMessage()) {
            if (skippingToSync && type != 'S') {
                continue;
            }
            boolean endsCycle = type == 'Q' || type == 'S' || type == 'F';
            skippingToSync = false;
            active = true;
            turn.take();
            try {
                dispatch(type);
            } catch (TuplockException e) {
                if (ErrorFields.isFatal(e)) {
                    throw e;
                }
                if (link.hasEnded()) {
                    return;
                }
                session.fail();
                ErrorMessages.error(e, out);
                out.flush();
                skippingToSync = !endsCycle;
            }
            if (endsCycle) {
                readyForQuery();
            }
        }
    }

    /** The type is checked first: after a wrong one, the length is not worth waiting for. */
    private char nextMessage() {
        char type = in.readType();
        if (MESSAGE_TYPES.indexOf(type) < 0) {
            throw ConnectionFailure.of(
                    ConnectionFailure.PROTOCOL_VIOLATION, "invalid frontend message type " + (int) type);
        }
        if (answered) {
            session.forgetCancel();
        }
        answered = "QSFHdcf".indexOf(type) >= 0;
        in.readBody();
        return type;
    }

    private void dispatch(char type) {
        switch (type) {
            case 'Q' -> simpleQuery();
            case 'P' -> query = extended.parse();
            case 'B' -> query = extended.bind();
            case 'D' -> extended.describe();
            case 'E' -> extended.execute(replies);
            case 'C' -> extended.close();
            case 'H' -> out.flush();
            case 'S' -> session.sync();
            case 'F' ->
                throw new TuplockException(
                        SqlState.FEATURE_NOT_SUPPORTED, "fast-path function calls are not supported");
            default -> active = false; // The rest of a COPY that has failed.
        }
    }

    private void simpleQuery() {
        query = in.getString();
        in.expectEnd();
        extended.forgetUnnamed();
        replies.expectQuery();
        session.query(query, replies);
        replies.finish();
    }

    private void readyForQuery() {
        TransactionStatus now = session.status();
        if (now == TransactionStatus.IDLE) {
            extended.forgetEndedPortals();
        }
        parameters.report(out);
        status = now;
        active = false;
        out.begin('Z').putByte(now.code());
        out.end();
        out.flush();
    }

    boolean isActive() {
        return active;
    }

    /** The state as pg_stat_activity words it. */
    String state() {
        return active
                ? "active"
                : switch (status) {
                    case IDLE -> "idle";
                    case IN_BLOCK -> "idle in transaction";
                    case FAILED -> "idle in transaction (aborted)";
                };
    }

    String applicationName() {
        return parameters.applicationName();
    }

    /** The running statement, or else the last. */
    String query() {
        return query;
    }
}
