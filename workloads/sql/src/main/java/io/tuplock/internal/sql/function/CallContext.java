package io.tuplock.internal.sql.function;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.settings.Settings;
import io.tuplock.internal.xact.Snapshot;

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

    Routines routines();

    /** The transaction has a notification to send when it commits. */
    void noteNotification();

    /** Throws in a read-only transaction. */
    void checkWritable(String command);
}
