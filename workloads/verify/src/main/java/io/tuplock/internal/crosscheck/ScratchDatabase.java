package io.tuplock.internal.crosscheck;

import io.tuplock.internal.io.BadInputException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A database of our own on the user's server. It is dropped on close, and on Ctrl-C. */
final class ScratchDatabase implements AutoCloseable {
    private static final int MAJOR_VERSION = 18;

    private final PostgresAddress address;
    private final String name =
            "tuplock_crosscheck_" + UUID.randomUUID().toString().substring(0, 8);
    private final Thread dropOnExit = new Thread(this::drop);
    private final String version;

    ScratchDatabase(PostgresAddress address) {
        this.address = address;
        try (Connection admin = connectOutside();
                Statement statement = admin.createStatement()) {
            version = admin.getMetaData().getDatabaseProductVersion();
            if (admin.getMetaData().getDatabaseMajorVersion() != MAJOR_VERSION) {
                throw new BadInputException(
                        address + " is PostgreSQL " + version + "; tuplock follows " + MAJOR_VERSION);
            }
            try (ResultSet allowed =
                    statement.executeQuery("SELECT has_parameter_privilege('deadlock_timeout', 'SET')")) {
                if (!allowed.next() || !allowed.getBoolean(1)) {
                    throw new BadInputException("the PostgreSQL user must be allowed to set deadlock_timeout");
                }
            }
            statement.execute("CREATE DATABASE " + name + " TEMPLATE template0");
        } catch (SQLException e) {
            throw failure(e);
        }
        Runtime.getRuntime().addShutdownHook(dropOnExit);
    }

    String version() {
        return version;
    }

    Connection connect() throws SQLException {
        return address.connect(name);
    }

    /** A connection whose snapshots do not hold back pruning in the scratch database. */
    Connection connectOutside() throws SQLException {
        return address.connect(address.database());
    }

    BadInputException failure(SQLException e) {
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new BadInputException("PostgreSQL at " + address + ": " + cause, e);
    }

    @Override
    public void close() {
        drop();
        try {
            Runtime.getRuntime().removeShutdownHook(dropOnExit);
        } catch (IllegalStateException exiting) {
            // The hook is running, and finds nothing left to drop.
        }
    }

    private void drop() {
        try (Connection admin = connectOutside();
                Statement statement = admin.createStatement()) {
            statement.execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
        } catch (SQLException e) {
            throw new BadInputException(failure(e).getMessage() + "; drop the database " + name + " yourself", e);
        }
    }
}
