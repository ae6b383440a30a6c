package io.tuplock.internal.jmh.peers;

import io.tuplock.internal.jmh.bank.Bank;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** H2, embedded, with one prepared autocommit UPDATE. An integer primary key is H2's row key, so it needs no index. */
final class H2JdbcBank implements Bank {
    private static final String URL = "jdbc:h2:mem:tellers;LOCK_TIMEOUT=60000;TRACE_LEVEL_FILE=0";

    private final Connection owner = DriverManager.getConnection(URL);

    H2JdbcBank(int rows, boolean indexed) throws SQLException {
        try (Statement setup = owner.createStatement()) {
            setup.execute("CREATE TABLE tellers (tid int " + (indexed ? "PRIMARY KEY" : "NOT NULL")
                    + ", bid int, tbalance int, filler char(84))");
            setup.execute("INSERT INTO tellers SELECT x, 1 + (x - 1) / 10, 0, NULL FROM SYSTEM_RANGE(1, " + rows + ")");
        }
    }

    @Override
    public Client connect() throws SQLException {
        PreparedStatement update = DriverManager.getConnection(URL)
                .prepareStatement("UPDATE tellers SET tbalance = tbalance + ? WHERE tid = ?");
        return (tid, delta) -> {
            update.setInt(1, delta);
            update.setInt(2, tid);
            update.executeUpdate();
        };
    }

    @Override
    public long totalBalance() throws SQLException {
        try (Statement query = owner.createStatement();
                ResultSet sum = query.executeQuery("SELECT sum(tbalance) FROM tellers")) {
            sum.next();
            return sum.getLong(1);
        }
    }

    @Override
    public void close() throws SQLException {
        try (Statement shutdown = owner.createStatement()) {
            shutdown.execute("SHUTDOWN");
        }
    }
}
