package io.tuplock.internal.calibration;

import io.tuplock.internal.servers.Cluster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Times a real PostgreSQL. One client makes one request at a time, so that nothing contends. It must be bound to the same
 * core as the backends, so that only the far probes hold the cost of an idle core.
 */
final class PostgresProbes implements AutoCloseable {
    static final int HERD = 8;

    private static final int RING = 4;
    /** How many backends share the client's core: a ring, and one to start it. Those after them are on another. */
    private static final int NEAR = RING + 1;

    /** Watching a backend slows it, so a herd is left alone for this long first. */
    private static final long HERD_SETTLES_NANOS = 300_000;

    private static final int REQUESTS = 480;
    private static final String UPDATE = "UPDATE %s SET n = n + 1 WHERE id = $1";
    private final Cluster cluster;
    private final List<Seat> seats = new ArrayList<>();

    /** A connection, and its requests. Each updates a row that has a page to itself. */
    private record Seat(
            ProbeConnection connection,
            ByteBuffer empty,
            ByteBuffer begin,
            ByteBuffer update,
            ByteBuffer commit,
            ByteBuffer updateLogged) {}

    PostgresProbes(Cluster cluster) {
        this.cluster = cluster;
    }

    void setUp(OneCore core) throws IOException, InterruptedException {
        try (ProbeConnection connection = new ProbeConnection(cluster.socket())) {
            for (String table : List.of("UNLOGGED TABLE plain", "TABLE logged")) {
                connection.run(ProbeConnection.query("CREATE " + table
                        + " (id int PRIMARY KEY, n int, filler char(84)) WITH (fillfactor = 10); INSERT INTO "
                        + table.replaceFirst(".* ", "") + " SELECT g, 0, CASE WHEN g % 10 > 0 THEN '' END"
                        + " FROM generate_series(0, " + 10 * PgbenchProbes.MANY + ") g"));
            }
        }
        for (int i = 0; i < NEAR + HERD; i++) {
            ProbeConnection connection = new ProbeConnection(cluster.socket());
            String id = String.valueOf(10 * i);
            seats.add(new Seat(
                    connection,
                    connection.prepare("", id),
                    connection.prepare("BEGIN", id),
                    connection.prepare(String.format(Locale.ROOT, UPDATE, "plain"), id),
                    connection.prepare("COMMIT", id),
                    connection.prepare(String.format(Locale.ROOT, UPDATE, "logged"), id)));
            if (i >= NEAR) {
                core.sendAway(connection.pid());
            }
        }
    }

    /** Takes each probe once. */
    Map<Probe, Double> round() throws IOException {
        Map<Probe, Double> nanos = new EnumMap<>(Probe.class);
        Seat first = seats.get(0);
        Seat far = seats.get(NEAR);
        Timing unlogged = repeat(first, first.update, REQUESTS);
        Timing logged = repeat(first, first.updateLogged, REQUESTS / 20);
        nanos.put(Probe.FLUSH, logged.elapsed - unlogged.elapsed);
        nanos.put(Probe.FLUSH_CPU, logged.cpu - unlogged.cpu);
        nanos.put(Probe.HAND_OFF, (herd(HERD) - herd(1)) / (HERD - 1));
        nanos.put(
                Probe.SHARING,
                inTurn(first, far) - (inTurn(first, seats.get(1)) + inTurn(far, seats.get(NEAR + 1))) / 2);
        nanos.put(Probe.CONFLICT, staged(true) - staged(false));
        nanos.put(Probe.RECHECK, overtaken("0") - overtaken("20"));
        nanos.put(
                Probe.FAR_AWAY,
                repeat(far, far.empty, REQUESTS).elapsed - repeat(first, first.empty, REQUESTS).elapsed);
        nanos.put(
                Probe.FAR_HAND_OFF,
                ring(List.of(first, far, seats.get(1), seats.get(NEAR + 1))) - ring(seats.subList(0, RING)));
        return nanos;
    }

    private record Timing(double cpu, double elapsed) {}

    private static Timing repeat(Seat seat, ByteBuffer request, int times) throws IOException {
        long cpu = cpuNanos(List.of(seat));
        long began = System.nanoTime();
        for (int i = 0; i < times; i++) {
            seat.connection.run(request);
        }
        double elapsed = (double) (System.nanoTime() - began);
        return new Timing((double) (cpuNanos(List.of(seat)) - cpu) / times, elapsed / times);
    }

    /** Backends that queue for one advisory lock, and let go at once, wake each other in a ring. */
    private double ring(List<Seat> ring) throws IOException {
        ProbeConnection starter = seats.get(RING).connection;
        starter.run(ProbeConnection.query("SELECT pg_advisory_lock(1)"));
        long turns = 0;
        for (Seat seat : ring) {
            seat.connection.send(
                    ProbeConnection.query("SELECT count(pg_advisory_lock(1)::text || pg_advisory_unlock(1))"
                            + " FROM generate_series(1, " + REQUESTS + ")"));
            seat.connection.awaitSleep();
            turns -= seat.connection.turns();
        }
        long cpu = cpuNanos(ring);
        starter.run(ProbeConnection.query("SELECT pg_advisory_unlock(1)"));
        for (Seat seat : ring) {
            seat.connection.awaitReady();
            turns += seat.connection.turns();
        }
        return (double) (cpuNanos(ring) - cpu) / (double) turns;
    }

    /** The time of one release, and of the turns of those on the other core whom it wakes. They wait again at once. */
    private double herd(int size) throws IOException {
        int releases = REQUESTS / HERD;
        Seat holder = seats.get(0);
        List<Seat> herd = seats.subList(NEAR, NEAR + size);
        String eachKey = " FROM generate_series(1, " + (releases + 1) + ") g";
        holder.connection.run(ProbeConnection.query("SELECT count(pg_advisory_lock(g))" + eachKey));
        for (Seat seat : herd) {
            seat.connection.send(ProbeConnection.query(
                    "SELECT count(pg_advisory_lock_shared(g)::text || pg_advisory_unlock_shared(g))" + eachKey));
        }
        long cpu = cpuNanos(herd) + cpuNanos(List.of(holder));
        for (int key = 1; key <= releases; key++) {
            holder.connection.run(ProbeConnection.query("SELECT pg_advisory_unlock(" + key + ")"));
            LockSupport.parkNanos(HERD_SETTLES_NANOS);
            for (Seat seat : herd) {
                seat.connection.awaitSleep();
            }
        }
        double each = (double) (cpuNanos(herd) + cpuNanos(List.of(holder)) - cpu) / releases;
        holder.connection.run(ProbeConnection.query("SELECT pg_advisory_unlock_all()"));
        for (Seat seat : herd) {
            seat.connection.awaitReady();
        }
        return each;
    }

    /** Two backends update one row by turns, each after the other has committed. */
    private static double inTurn(Seat one, Seat other) throws IOException {
        String update = String.format(Locale.ROOT, UPDATE, "plain");
        ByteBuffer ones = one.connection.prepare(update, "0");
        ByteBuffer others = other.connection.prepare(update, "0");
        long cpu = cpuNanos(List.of(one, other));
        for (int i = 0; i < REQUESTS / 2; i++) {
            one.connection.run(ones);
            other.connection.run(others);
        }
        return (double) (cpuNanos(List.of(one, other)) - cpu) / REQUESTS;
    }

    /** Two blocks update one row. In a conflict the second update is sent before the first block commits. */
    private double staged(boolean conflict) throws IOException {
        Seat holder = seats.get(0);
        Seat waiter = seats.get(1);
        ByteBuffer rival = waiter.connection.prepare(String.format(Locale.ROOT, UPDATE, "plain"), "0");
        int times = REQUESTS / 2;
        long cpu = cpuNanos(List.of(holder, waiter));
        for (int i = 0; i < times; i++) {
            holder.connection.run(holder.begin);
            waiter.connection.run(waiter.begin);
            holder.connection.run(holder.update);
            if (!conflict) {
                holder.connection.run(holder.commit);
            }
            waiter.connection.send(rival);
            waiter.connection.awaitSleep();
            if (conflict) {
                holder.connection.run(holder.commit);
            }
            waiter.connection.awaitReady();
            waiter.connection.run(waiter.commit);
        }
        return (double) (cpuNanos(List.of(holder, waiter)) - cpu) / times;
    }

    /** An UPDATE of row 0 is held at a gate after its snapshot, until a block that has updated this row commits. */
    private double overtaken(String row) throws IOException {
        Seat holder = seats.get(0);
        Seat late = seats.get(1);
        String update = String.format(Locale.ROOT, UPDATE, "plain");
        ByteBuffer closing = holder.connection.prepare(update + " AND pg_advisory_xact_lock(2) IS NOT NULL", row);
        ByteBuffer gated = late.connection.prepare(update + " AND pg_advisory_xact_lock(2) IS NOT NULL", "0");
        int times = REQUESTS / 2;
        long cpu = cpuNanos(List.of(holder, late));
        for (int i = 0; i < times; i++) {
            holder.connection.run(holder.begin);
            holder.connection.run(closing);
            late.connection.send(gated);
            late.connection.awaitSleep();
            holder.connection.run(holder.commit);
            late.connection.awaitReady();
        }
        return (double) (cpuNanos(List.of(holder, late)) - cpu) / times;
    }

    private static long cpuNanos(List<Seat> used) throws IOException {
        long sum = 0;
        for (Seat seat : used) {
            seat.connection.awaitSleep();
            sum += seat.connection.cpuNanos();
        }
        return sum;
    }

    @Override
    public void close() throws IOException {
        for (Seat seat : seats) {
            seat.connection.close();
        }
    }
}
