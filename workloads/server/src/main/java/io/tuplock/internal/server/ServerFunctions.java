package io.tuplock.internal.server;

import static io.tuplock.internal.sql.type.SqlType.BOOL;
import static io.tuplock.internal.sql.type.SqlType.INT4;

import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.function.Functions;
import io.tuplock.internal.sql.function.SqlFunction;
import io.tuplock.internal.sql.function.TableFunction;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The views and functions that exist only where there are connections. */
final class ServerFunctions {
    private static final String ACTIVITY_COLUMNS =
            "datname name, pid int4, usename name, application_name text, wait_event_type text, wait_event text, state text, backend_xid xid, query text, backend_type text";

    private ServerFunctions() {}

    static void addTo(Functions functions, Server server) {
        functions.add(TableFunction.view(
                "pg_stat_activity",
                ACTIVITY_COLUMNS,
                context -> server.clients().stream()
                        .sorted(Comparator.comparingInt(
                                client -> client.session().pid()))
                        .map(ServerFunctions::activity)));
        functions.add(
                signal("pg_cancel_backend", server, client -> client.session().cancel()));
        functions.add(signal(
                "pg_terminate_backend", server, client -> client.connection().terminate()));
    }

    private static @Nullable Object[] activity(Connection.Client client) {
        Conversation conversation = client.conversation();
        WaitEvent event = conversation.isActive() ? client.proc().waitEvent() : WaitEvent.CLIENT_READ;
        @Nullable String[] wait = event == null ? new String[2] : event.label().split(":", 2);
        int xid = client.session().backend().heap().transaction().topXid();
        return new @Nullable Object[] {
            client.login().database(),
            client.session().pid(),
            client.login().user(),
            conversation.applicationName(),
            wait[0],
            wait[1],
            conversation.state(),
            xid == 0 ? null : Integer.toUnsignedLong(xid),
            conversation.query(),
            "client backend"
        };
    }

    private static SqlFunction signal(String name, Server server, Consumer<Connection.Client> action) {
        return SqlFunction.of(name, List.of(INT4), BOOL, (context, a) -> {
            Optional<Connection.Client> target = server.client((Integer) a[0]);
            target.ifPresentOrElse(
                    action,
                    () -> context.notice(
                            Notice.warning(Errors.WARNING, "PID " + a[0] + " is not a PostgreSQL backend process")));
            return target.isPresent();
        });
    }
}
