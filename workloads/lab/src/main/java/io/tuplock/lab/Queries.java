package io.tuplock.lab;

import io.tuplock.internal.scenario.Exchange;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Utf8;
import io.tuplock.internal.values.JavaValues;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client that turns each call into one exchange, whether its session is on a thread, in a story or in a search. */
final class Queries implements SqlClient {
    /** Has a session carry out an exchange, and throws what that throws. */
    @FunctionalInterface
    interface Channel {
        void send(Supplier<String> shown, Exchange exchange);
    }

    private final Channel channel;

    Queries(Channel channel) {
        this.channel = channel;
    }

    @Override
    public QueryResult execute(String sql, @Nullable Object... args) {
        Utf8.check(Objects.requireNonNull(sql, "sql"));
        return given(args).length == 0
                ? collect(() -> sql, Exchange.simple(sql))
                : execute(sql, session -> session.prepare(sql), args);
    }

    @Override
    public SqlStatement prepare(String sql) {
        Utf8.check(Objects.requireNonNull(sql, "sql"));
        List<PreparedSql> prepared = new ArrayList<>(1);
        channel.send(() -> "prepares " + sql, (session, sink) -> {
            prepared.add(session.prepare(sql));
            session.sync();
        });
        return new SqlStatement(this, prepared.get(0));
    }

    QueryResult execute(String sql, Function<SqlSession, PreparedSql> statement, @Nullable Object[] args) {
        List<@Nullable String> texts = Arrays.stream(given(args))
                .<@Nullable String>map(JavaValues::toText)
                .toList();
        return collect(() -> show(sql, args), (session, sink) -> {
            PreparedSql prepared = statement.apply(session);
            session.execute(prepared, bind(session, prepared, texts), sink);
            session.sync();
        });
    }

    /** A statement as a column of a story shows it. */
    static String show(Object statement, @Nullable Object[] args) {
        return statement.toString().strip()
                + (given(args).length == 0 ? "" : " with " + Arrays.deepToString(given(args)));
    }

    /** Java passes a lone {@code null} as the array itself, where the caller means one NULL. */
    static @Nullable Object[] given(@Nullable Object @Nullable [] args) {
        return args == null ? new Object[1] : args;
    }

    private QueryResult collect(Supplier<String> shown, Exchange exchange) {
        List<QueryResult> result = new ArrayList<>(1);
        channel.send(shown, (session, sink) -> {
            ResultCollector collector = new ResultCollector(sink);
            exchange.run(session, collector);
            result.add(collector.result());
        });
        return result.get(0);
    }

    private static @Nullable Object[] bind(SqlSession session, PreparedSql statement, List<@Nullable String> texts) {
        List<SqlType> types = statement.parameterTypes();
        try {
            session.beginBind(statement);
            if (texts.size() != types.size()) {
                throw Errors.error(
                        Errors.PROTOCOL_VIOLATION,
                        "%s parameters were given, but the statement requires %s",
                        texts.size(),
                        types.size());
            }
            @Nullable Object[] values = new Object[texts.size()];
            for (int i = 0; i < values.length; i++) {
                String text = texts.get(i);
                values[i] = text == null ? null : types.get(i).parse(Utf8.check(text));
            }
            return values;
        } catch (TuplockException e) {
            session.fail();
            throw e;
        }
    }
}
