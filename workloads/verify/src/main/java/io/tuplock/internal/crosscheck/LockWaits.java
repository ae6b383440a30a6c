package io.tuplock.internal.crosscheck;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Who waits for whom on the server.
 *
 * @param requests each waiter's row of pg_locks, all from one instant
 * @param blockers each waiter's pg_blocking_pids, from just after it
 */
record LockWaits(Map<Integer, String> requests, Map<Integer, List<Integer>> blockers) {
    private static final String QUERY = "SELECT pid, l::text, pg_blocking_pids(pid) FROM pg_locks l WHERE NOT granted";

    static LockWaits read(Connection connection, Set<Integer> pids) throws SQLException {
        LockWaits waits = new LockWaits(new HashMap<>(), new HashMap<>());
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(QUERY)) {
            while (rows.next()) {
                int pid = rows.getInt(1);
                if (pids.contains(pid)) {
                    waits.requests.put(pid, rows.getString(2));
                    waits.blockers.put(pid, List.of((Integer[]) rows.getArray(3).getArray()));
                }
            }
        }
        return waits;
    }

    /** Whether it waits for some of these, and for nobody else: autovacuum, say, would go away by itself. */
    boolean isBlockedBy(int pid, Set<Integer> others) {
        return !blockersOf(pid).isEmpty() && others.containsAll(blockersOf(pid));
    }

    boolean isInCycle(int pid) {
        Set<Integer> reached = new HashSet<>();
        Queue<Integer> unvisited = new ArrayDeque<>(List.of(pid));
        while (!unvisited.isEmpty()) {
            blockersOf(unvisited.remove()).stream().filter(reached::add).forEach(unvisited::add);
        }
        return reached.contains(pid);
    }

    private List<Integer> blockersOf(int pid) {
        return blockers.getOrDefault(pid, List.of());
    }
}
