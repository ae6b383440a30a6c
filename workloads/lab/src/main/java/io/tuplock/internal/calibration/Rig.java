package io.tuplock.internal.calibration;

import io.tuplock.Column;
import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Table;
import io.tuplock.internal.access.Internals;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.variant.Variants;

/** A database for one job. Its sessions take turns on one proc, so that one clock times them all. */
final class Rig implements AutoCloseable {
    static final int KEY = 0;
    static final int BALANCE = 1;

    /** Leaves room for many updates between prunes. */
    private static final int HALF_FULL = 50;

    final Proc proc;
    final Session session;

    private final Database database;
    private long lastKey;

    Rig(EngineRuntime runtime) {
        database = Internals.database(new Engine(runtime, Variants.create("master")));
        proc = runtime.newProc("calibration");
        session = anotherSession();
    }

    Session anotherSession() {
        return sessionOn(proc);
    }

    Session sessionOn(Proc other) {
        return Internals.openSession(database, other);
    }

    Backend backend() {
        return Internals.backend(session);
    }

    /** With keys from 0. */
    Table table(int rows, int fillerBytes) {
        Table table = database.createTable(
                "t", HALF_FULL, Column.int4("key").primaryKey(), Column.int4("balance"), Column.text("filler"));
        for (int key = 0; key < rows; key++) {
            session.execute(table.insert(), key, 0, "x".repeat(fillerBytes));
        }
        return table;
    }

    /** Goes round and round the keys. */
    long nextKey(int rows) {
        lastKey = (lastKey + 1) % rows;
        return lastKey;
    }

    @Override
    public void close() {
        database.close();
    }
}
