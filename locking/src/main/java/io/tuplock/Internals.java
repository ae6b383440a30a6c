package io.tuplock;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.Relation;

/**
 * Internal, and free to change in any release. It lets tuplock's other modules run the library on any runtime, and
 * reach what lies under it.
 */
public final class Internals {
    private Internals() {}

    /** The database takes over the engine, and closes it. */
    public static Database database(Engine engine) {
        return new Database(engine);
    }

    public static Session openSession(Database database, Proc proc) {
        return database.openSession(proc);
    }

    public static Engine engine(Database database) {
        return database.engine;
    }

    public static Backend backend(Session session) {
        return session.backend;
    }

    public static Relation relation(Table table) {
        return table.relation;
    }
}
