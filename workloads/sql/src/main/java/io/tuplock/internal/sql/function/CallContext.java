package io.tuplock.internal.sql.function;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.xact.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The session, as a function that it calls sees it. */
public interface CallContext {
    Backend backend();

    Settings settings();

    /** The tables as this transaction sees them. */
    SessionCatalog catalog();

    /** The snapshot of the calling statement. */
    Snapshot snapshot();

    void notice(Notice notice);

    /** The backend's clock, as a timestamptz. */
    long clock();

    long transactionStart();

    /** Analyses a SELECT for {@link #runInside}. The result may be kept for as long as the session lasts. */
    PreparedSql prepareInside(String sql, List<SqlType> parameterTypes);

    /** Runs a query inside the calling statement, with a snapshot of its own, as a volatile function does. The sink gets only rows. */
    void runInside(PreparedSql query, @Nullable Object[] values, ResultSink sink);
}
