package io.tuplock.internal.server;

import static io.tuplock.internal.wire.MessageReader.violation;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.client.SqlPortal;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.client.TransactionStatus;
import io.tuplock.internal.sql.type.ByteSink;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.wire.MessageReader;
import io.tuplock.internal.wire.MessageWriter;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One connection's prepared statements and portals, and the five messages that work on them. */
final class ExtendedQuery {
    private static final int MAX_NAMED = 10_000;

    private record Portal(SqlPortal run, RowFormat format) {}

    private final SqlSession session;
    private final MessageReader in;
    private final MessageWriter out;
    private final Map<String, PreparedSql> statements = new HashMap<>();
    private final Map<String, Portal> portals = new HashMap<>();

    ExtendedQuery(SqlSession session, MessageReader in, MessageWriter out) {
        this.session = session;
        this.in = in;
        this.out = out;
    }

    /** Returns the statement's text. */
    String parse() {
        String name = in.getString();
        String sql = in.getString();
        List<@Nullable SqlType> declared = new ArrayList<>();
        for (int count = in.getUnsignedShort(); count > 0; count--) {
            int oid = in.getInt();
            declared.add(oid == 0 || oid == SqlType.UNKNOWN.oid() ? null : SqlType.ofOid(oid));
        }
        in.expectEnd();
        if (name.isEmpty()) {
            statements.remove(name);
        }
        PreparedSql statement = session.prepare(sql, declared);
        checkRoom(statements, name, Errors.DUPLICATE_PREPARED_STATEMENT, "prepared statement");
        statements.put(name, statement);
        out.send('1');
        return sql;
    }

    /** Returns the statement's text. */
    String bind() {
        String portalName = in.getString();
        String statementName = in.getString();
        PreparedSql statement = statement(statementName);
        boolean[] codes = readFormatCodes();
        int count = in.getUnsignedShort();
        List<SqlType> types = statement.parameterTypes();
        if (count != types.size()) {
            throw violation("bind message supplies " + count + " parameters, but prepared statement \"" + statementName
                    + "\" requires " + types.size());
        }
        boolean[] binary = spread(codes, count, "parameter");
        session.beginBind(statement);
        Portal earlier = portals.get(portalName);
        if (portalName.isEmpty() || (earlier != null && !earlier.run.exists())) {
            closePortal(portalName);
        }
        if (portals.size() >= MAX_NAMED) {
            forgetEndedPortals();
        }
        checkRoom(portals, portalName, "42P03", "cursor");
        @Nullable Object[] values = new Object[count];
        for (int i = 0; i < count; i++) {
            values[i] = readValue(types.get(i), binary[i]);
        }
        boolean[] resultCodes = readFormatCodes();
        in.expectEnd();

        Optional<List<ResultColumn>> columns = statement.columns();
        RowFormat format = columns.isEmpty()
                ? RowFormat.NONE
                : new RowFormat(columns.get(), spread(resultCodes, columns.get().size(), "result"));
        portals.put(portalName, new Portal(session.bind(statement, values), format));
        out.send('2');
        return statement.sql();
    }

    private @Nullable Object readValue(SqlType type, boolean binary) {
        int length = in.getInt();
        if (length == -1) {
            return null;
        }
        return binary ? type.receive(in.getBytes(length)) : type.parse(in.getText(length));
    }

    private boolean[] readFormatCodes() {
        boolean[] binary = new boolean[in.getUnsignedShort()];
        for (int i = 0; i < binary.length; i++) {
            int code = in.getUnsignedShort();
            if (code > 1) {
                throw new TuplockException(Errors.INVALID_PARAMETER_VALUE, "unsupported format code: " + code);
            }
            binary[i] = code == 1;
        }
        return binary;
    }

    /** No code means text for all, and one code stands for all. */
    private static boolean[] spread(boolean[] codes, int count, String what) {
        if (codes.length == count) {
            return codes;
        }
        if (codes.length > 1) {
            throw violation("bind message has " + codes.length + " " + what + " formats but needs " + count);
        }
        boolean[] binary = new boolean[count];
        Arrays.fill(binary, codes.length == 1 && codes[0]);
        return binary;
    }

    void describe() {
        if (!readsStatement("DESCRIBE")) {
            RowFormat format = portal(readLastName()).format;
            if (format != RowFormat.NONE) {
                refuseIfFailed();
            }
            format.describe(out);
            return;
        }
        PreparedSql statement = statement(readLastName());
        if (statement.columns().isPresent()) {
            refuseIfFailed();
        }
        ByteSink body = out.begin('t');
        body.putShort(statement.parameterTypes().size());
        statement.parameterTypes().forEach(type -> body.putInt(type.oid()));
        out.end();
        session.describe(statement);
        statement.columns().map(RowFormat::text).orElse(RowFormat.NONE).describe(out);
    }

    private void refuseIfFailed() {
        if (session.status() == TransactionStatus.FAILED) {
            session.backend().block().requireActive();
        }
    }

    void execute(Replies replies) {
        Portal portal = portal(in.getString());
        int maxRows = in.getInt();
        in.expectEnd();
        replies.expect(portal.format);
        if (portal.run.execute(maxRows, replies)) {
            out.send('s');
        } else {
            replies.finish();
        }
    }

    void close() {
        if (readsStatement("CLOSE")) {
            statements.remove(readLastName());
        } else {
            closePortal(readLastName());
        }
        out.send('3');
    }

    /** A simple query replaces the unnamed statement and portal. */
    void forgetUnnamed() {
        statements.remove("");
        closePortal("");
    }

    void forgetNamedStatements() {
        statements.keySet().removeIf(name -> !name.isEmpty());
    }

    void forgetEndedPortals() {
        portals.values().removeIf(portal -> !portal.run.exists());
    }

    private void closePortal(String name) {
        Portal portal = portals.remove(name);
        if (portal != null) {
            portal.run.close();
        }
    }

    private boolean readsStatement(String message) {
        int kind = in.getByte();
        if (kind != 'S' && kind != 'P') {
            throw violation("invalid " + message + " message subtype " + kind);
        }
        return kind == 'S';
    }

    private String readLastName() {
        String name = in.getString();
        in.expectEnd();
        return name;
    }

    private static void checkRoom(Map<String, ?> named, String name, String duplicateState, String what) {
        if (named.containsKey(name)) {
            throw new TuplockException(duplicateState, what + " \"" + name + "\" already exists");
        } else if (!name.isEmpty() && named.size() >= MAX_NAMED) {
            throw new TuplockException(
                    SqlState.PROGRAM_LIMIT_EXCEEDED, "a connection may have at most " + MAX_NAMED + " " + what + "s");
        }
    }

    private PreparedSql statement(String name) {
        PreparedSql statement = statements.get(name);
        if (statement == null) {
            throw new TuplockException(
                    Errors.INVALID_SQL_STATEMENT_NAME,
                    (name.isEmpty() ? "unnamed prepared statement" : "prepared statement \"" + name + "\"")
                            + " does not exist");
        }
        return statement;
    }

    private Portal portal(String name) {
        Portal portal = portals.get(name);
        if (portal == null || !portal.run.exists()) {
            throw new TuplockException("34000", "portal \"" + name + "\" does not exist");
        }
        return portal;
    }
}
