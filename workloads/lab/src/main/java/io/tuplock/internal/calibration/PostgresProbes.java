package io.tuplock.internal.calibration;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.servers.Child;
import io.tuplock.internal.servers.Cluster;
import io.tuplock.internal.servers.Programs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Times a real PostgreSQL. One client makes one request at a time, so that nothing contends. It must be bound to the same
 * core as the backends, so that no figure holds the cost of an idle core.
 */
final class PostgresProbes implements AutoCloseable {
    static final int FEW = 16;
    static final int MANY = 48;
    static final int RING = 4;
    static final int POLLED = 25;

    private static final int REQUESTS = 480;
    private static final String UPDATE = "UPDATE %s SET n = n + 1 WHERE id = $1";
    private static final String ONE_BUSY_CLIENT = """
            \\if :client_id = 0
            BEGIN;
            COMMIT;
            \\else
            SELECT pg_sleep(1);
            \\endif
            """;
    private static final Pattern REPORT =
            Pattern.compile("(?s)actually processed: (\\d+).*\n0m([\\d.]+)s 0m([\\d.]+)s\\s*$");

    private final Programs programs;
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

    PostgresProbes(Programs programs, Cluster cluster) {
        this.programs = programs;
        this.cluster = cluster;
    }

    void setUp() throws IOException {
        try (ProbeConnection connection = new ProbeConnection(cluster.socket())) {
            for (String table : List.of("UNLOGGED TABLE plain", "TABLE logged")) {
                connection.run(ProbeConnection.query("CREATE " + table
                        + " (id int PRIMARY KEY, n int, filler char(84)) WITH (fillfactor = 10); INSERT INTO "
                        + table.replaceFirst(".* ", "") + " SELECT g, 0, CASE WHEN g % 10 > 0 THEN '' END"
                        + " FROM generate_series(0, " + 10 * MANY + ") g"));
            }
        }
        for (int i = 0; i < MANY; i++) {
            ProbeConnection connection = new ProbeConnection(cluster.socket());
            String id = String.valueOf(10 * i);
            seats.add(new Seat(
                    connection,
                    connection.prepare("", id),
                    connection.prepare("BEGIN", id),
                    connection.prepare(String.format(Locale.ROOT, UPDATE, "plain"), id),
                    connection.prepare("COMMIT", id),
                    connection.prepare(String.format(Locale.ROOT, UPDATE, "logged"), id)));
        }
    }

    /** Takes every probe of the server once. */
    Map<Probe, Double> round() throws IOException {
        Map<Probe, Double> nanos = new EnumMap<>(Probe.class);
        Seat first = seats.get(0);
        nanos.put(Probe.EMPTY, repeat(first.empty, REQUESTS).cpu);
        Timing unlogged = repeat(first.update, REQUESTS);
        nanos.put(Probe.UPDATE, unlogged.cpu);
        Timing logged = repeat(first.updateLogged, REQUESTS / 20);
        nanos.put(Probe.FLUSH, logged.elapsed - unlogged.elapsed);
        nanos.put(Probe.FLUSH_CPU, logged.cpu - unlogged.cpu);
        nanos.put(Probe.BLOCK, blocksInTurn(1));
        nanos.put(Probe.BLOCK_AMONG_FEW, blocksInTurn(FEW));
        nanos.put(Probe.BLOCK_AMONG_MANY, blocksInTurn(MANY));
        nanos.put(Probe.HAND_OFF, ring());
        nanos.put(Probe.CONFLICT, staged(true) - staged(false));
        nanos.put(Probe.RECHECK, overtaken("0") - overtaken("20"));
        return nanos;
    }

    private record Timing(double cpu, double elapsed) {}

    private Timing repeat(ByteBuffer request, int times) throws IOException {
        ProbeConnection connection = seats.get(0).connection;
        long cpu = cpuNanos(1);
        long began = System.nanoTime();
        for (int i = 0; i < times; i++) {
            connection.run(request);
        }
        double elapsed = (double) (System.nanoTime() - began);
        return new Timing((double) (cpuNanos(1) - cpu) / times, elapsed / times);
    }

    private double blocksInTurn(int backends) throws IOException {
        List<Seat> used = seats.subList(0, backends);
        long cpu = cpuNanos(backends);
        for (int i = 0; i < REQUESTS / backends; i++) {
            for (Seat seat : used) {
                seat.connection.run(seat.begin);
            }
            for (Seat seat : used) {
                seat.connection.run(seat.update);
            }
            for (Seat seat : used) {
                seat.connection.run(seat.commit);
            }
        }
        return (double) (cpuNanos(backends) - cpu) / REQUESTS;
    }

    /** Backends that queue for one advisory lock, and let go at once, wake each other in a ring. */
    private double ring() throws IOException {
        ProbeConnection starter = seats.get(RING).connection;
        starter.run(ProbeConnection.query("SELECT pg_advisory_lock(1)"));
        long turns = 0;
        for (Seat seat : seats.subList(0, RING)) {
            seat.connection.send(
                    ProbeConnection.query("SELECT count(pg_advisory_lock(1)::text || pg_advisory_unlock(1))"
                            + " FROM generate_series(1, " + REQUESTS + ")"));
            seat.connection.awaitSleep();
            turns -= seat.connection.turns();
        }
        long cpu = cpuNanos(RING);
        starter.run(ProbeConnection.query("SELECT pg_advisory_unlock(1)"));
        for (Seat seat : seats.subList(0, RING)) {
            seat.connection.awaitReady();
            turns += seat.connection.turns();
        }
        return (double) (cpuNanos(RING) - cpu) / (double) turns;
    }

    /** Two blocks update one row. In a conflict the second update is sent before the first block commits. */
    private double staged(boolean conflict) throws IOException {
        Seat holder = seats.get(0);
        Seat waiter = seats.get(1);
        ByteBuffer rival = waiter.connection.prepare(String.format(Locale.ROOT, UPDATE, "plain"), "0");
        int times = REQUESTS / 2;
        long cpu = cpuNanos(2);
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
        return (double) (cpuNanos(2) - cpu) / times;
    }

    /** An UPDATE of row 0 is held at a gate after its snapshot, until a block that has updated this row commits. */
    private double overtaken(String row) throws IOException {
        Seat holder = seats.get(0);
        Seat late = seats.get(1);
        String update = String.format(Locale.ROOT, UPDATE, "plain");
        ByteBuffer closing = holder.connection.prepare(update + " AND pg_advisory_xact_lock(2) IS NOT NULL", row);
        ByteBuffer gated = late.connection.prepare(update + " AND pg_advisory_xact_lock(2) IS NOT NULL", "0");
        int times = REQUESTS / 2;
        long cpu = cpuNanos(2);
        for (int i = 0; i < times; i++) {
            holder.connection.run(holder.begin);
            holder.connection.run(closing);
            late.connection.send(gated);
            late.connection.awaitSleep();
            holder.connection.run(holder.commit);
            late.connection.awaitReady();
        }
        return (double) (cpuNanos(2) - cpu) / times;
    }

    /** pgbench's processor time for each request of its first client. The others sleep in the server. */
    double pgbench(int clients) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" && times", "sh", programs.path("pgbench")));
        command.addAll(List.of(
                "-n",
                "-Mprepared",
                "-T1",
                "-c" + clients,
                "-f-",
                cluster.connection().toString()));
        try (Child pgbench = new Child("pgbench", command, Map.of(), ONE_BUSY_CLIENT)) {
            Matcher report = REPORT.matcher(pgbench.await());
            if (!report.find()) {
                throw new BadInputException("cannot read what pgbench and the shell's times printed");
            }
            double seconds = Double.parseDouble(report.group(2)) + Double.parseDouble(report.group(3));
            return seconds * 1e9 / (2 * Double.parseDouble(report.group(1)));
        }
    }

    private long cpuNanos(int backends) throws IOException {
        long sum = 0;
        for (Seat seat : seats.subList(0, backends)) {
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
