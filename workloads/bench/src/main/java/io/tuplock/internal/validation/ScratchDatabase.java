package io.tuplock.internal.validation;

import io.tuplock.internal.io.BadInputException;
import java.util.UUID;

/** A database of our own on the user's server. It is dropped on closing, and on Ctrl-C. */
final class ScratchDatabase implements AutoCloseable {
    private final ClientTools tools;
    private final String server;
    private final String name =
            "tuplock_validate_" + UUID.randomUUID().toString().substring(0, 8);
    private final Thread dropAtExit = new Thread(this::drop, "drop " + name);

    ScratchDatabase(ClientTools tools, String server) throws InterruptedException {
        this.tools = tools;
        this.server = server;
        tools.psql(server, "CREATE DATABASE " + name + " TEMPLATE template0");
        Runtime.getRuntime().addShutdownHook(dropAtExit);
    }

    String connection() {
        return withDatabase(server, name);
    }

    /** In both of libpq's forms, the last mention of a parameter wins. */
    static String withDatabase(String connection, String database) {
        if (connection.matches("(?s)postgres(ql)?://.*")) {
            String separator = !connection.contains("?") ? "?" : connection.matches("(?s).*[?&]") ? "" : "&";
            return connection + separator + "dbname=" + database;
        }
        return connection + " dbname=" + database;
    }

    @Override
    public void close() {
        drop();
        try {
            Runtime.getRuntime().removeShutdownHook(dropAtExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and finds nothing left to drop.
        }
    }

    private void drop() {
        boolean interrupted = Thread.interrupted();
        try {
            tools.psql(server, "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
        } catch (BadInputException | InterruptedException e) {
            interrupted |= e instanceof InterruptedException;
            System.err.println("tuplock: please drop the scratch database " + name + ": " + e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
