package io.tuplock.internal.crosscheck;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.postgres.ScratchDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The user's PostgreSQL, once it is known to be fit for comparing with, and a scratch database on it. */
final class Oracle implements AutoCloseable {
    private static final int MAJOR_VERSION = 18;

    private final PostgresAddress address;
    private final ScratchDatabase scratch;
    private final String version;

    Oracle(PostgresAddress address) {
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
            scratch = new ScratchDatabase("crosscheck", this::executeOutside);
        } catch (SQLException e) {
            throw failure(e);
        } catch (InterruptedException e) {
            throw new AssertionError("JDBC's waits cannot be interrupted", e);
        }
    }

    String version() {
        return version;
    }

    Connection connect() throws SQLException {
        return address.connect(scratch.name());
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
        scratch.close();
    }

    private void executeOutside(String sql) {
        try (Connection admin = connectOutside();
                Statement statement = admin.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
