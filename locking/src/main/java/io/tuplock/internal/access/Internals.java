package io.tuplock.internal.access;

import static java.lang.invoke.MethodType.methodType;

import io.tuplock.Database;
import io.tuplock.Session;
import io.tuplock.Table;
import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.Relation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Supplier;

/** The library's hidden members. The handles are constants, so the JIT makes plain calls and reads of them. */
public final class Internals {
    private static final MethodHandle NEW_DATABASE;
    private static final MethodHandle OPEN_SESSION;
    private static final MethodHandle EXCLUSIVELY;
    private static final VarHandle ENGINE;
    private static final VarHandle BACKEND;
    private static final VarHandle RELATION;

    static {
        try {
            MethodHandles.Lookup library = MethodHandles.privateLookupIn(Database.class, MethodHandles.lookup());
            NEW_DATABASE = library.findConstructor(Database.class, methodType(void.class, Engine.class));
            OPEN_SESSION = library.findVirtual(Database.class, "openSession", methodType(Session.class, Proc.class));
            EXCLUSIVELY = library.findVirtual(Session.class, "exclusively", methodType(Object.class, Supplier.class));
            ENGINE = library.findVarHandle(Database.class, "engine", Engine.class);
            BACKEND = library.findVarHandle(Session.class, "backend", Backend.class);
            RELATION = library.findVarHandle(Table.class, "relation", Relation.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the library lacks a member that tuplock's modules need", e);
        }
    }

    private Internals() {}

    /** The database takes over the engine, and closes it. */
    public static Database database(Engine engine) {
        try {
            return (Database) NEW_DATABASE.invokeExact(engine);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static Session openSession(Database database, Proc proc) {
        try {
            return (Session) OPEN_SESSION.invokeExact(database, proc);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /** Runs an action as one call of a session, so that a close cannot free the pages under it. */
    public static void exclusively(Session session, Runnable action) {
        Supplier<Session> call = () -> {
            action.run();
            return session;
        };
        try {
            var unused = (Object) EXCLUSIVELY.invokeExact(session, call);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    public static Engine engine(Database database) {
        return (Engine) ENGINE.get(database);
    }

    public static Backend backend(Session session) {
        return (Backend) BACKEND.get(session);
    }

    public static Relation relation(Table table) {
        return (Relation) RELATION.get(table);
    }

    /** No target declares a checked exception. */
    private static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }
}
