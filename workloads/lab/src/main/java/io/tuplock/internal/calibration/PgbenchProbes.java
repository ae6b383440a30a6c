package io.tuplock.internal.calibration;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.servers.Child;
import io.tuplock.internal.servers.Cluster;
import io.tuplock.internal.servers.Programs;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Times pgbench and the backends that it drives. All are bound to one core, so they take turns, and what time pgbench
 * does not use is the backends'. Each client has a row and a page to itself, so nobody waits for a lock.
 */
final class PgbenchProbes {
    static final int FEW = 4;
    static final int MANY = 48;

    private static final int POLLED = 25;
    private static final String UPDATE = "\\set id 10 * :client_id\nUPDATE plain SET n = n + 1 WHERE id = :id;\n";
    private static final String BLOCK = "BEGIN;\n" + UPDATE + "COMMIT;\n";
    private static final String ONE_BUSY_CLIENT =
            "\\if :client_id = 0\n" + BLOCK + "\\else\nSELECT pg_sleep(%d);\n\\endif\n";

    private static final Pattern REPORT =
            Pattern.compile("(?s)actually processed: (\\d+).*tps = ([\\d.]+).*\n0m([\\d.]+)s 0m([\\d.]+)s\\s*$");

    private final Programs programs;
    private final Cluster cluster;

    /** The two times are in nanoseconds, and the second is pgbench's processor time. */
    private record Timing(double transactions, double elapsed, double client) {
        Timing each(Timing startUp) {
            double more = transactions - startUp.transactions;
            return new Timing(1, (elapsed - startUp.elapsed) / more, (client - startUp.client) / more);
        }

        double backend() {
            return elapsed - client;
        }
    }

    PgbenchProbes(Programs programs, Cluster cluster) {
        this.programs = programs;
        this.cluster = cluster;
    }

    Map<Probe, Double> round() throws InterruptedException {
        Timing update = each(UPDATE, UPDATE, 1);
        Timing block = each(BLOCK, BLOCK, 1);
        Timing polling = each(ONE_BUSY_CLIENT.replace("%d", "1"), ONE_BUSY_CLIENT.replace("%d", "0"), POLLED);
        Map<Probe, Double> nanos = new EnumMap<>(Probe.class);
        nanos.put(Probe.UPDATE, update.backend());
        nanos.put(Probe.BLOCK, block.backend());
        nanos.put(Probe.BLOCK_AMONG_FEW, each(BLOCK, BLOCK, FEW).backend());
        nanos.put(Probe.BLOCK_AMONG_MANY, each(BLOCK, BLOCK, MANY).backend());
        nanos.put(Probe.FIRST_UPDATE, run(UPDATE, MANY, "-t1").elapsed / MANY);
        nanos.put(Probe.CLIENT, (update.client + block.client) / 4);
        nanos.put(Probe.POLL, (polling.client - block.client) / 3 / (POLLED - 1));
        return nanos;
    }

    /** A run of one transaction for each client shows what connecting and the first plans take. */
    private Timing each(String script, String startUp, int clients) throws InterruptedException {
        return run(script, clients, "-T1").each(run(startUp, clients, "-t1"));
    }

    private Timing run(String script, int clients, String length) throws InterruptedException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "\"$@\" && times", "sh", programs.path("pgbench")));
        command.addAll(List.of(
                "-n",
                "-Mprepared",
                length,
                "-c" + clients,
                "-f-",
                cluster.connection().toString()));
        try (Child pgbench = new Child("pgbench", command, cluster.clientEnvironment(), script)) {
            Matcher report = REPORT.matcher(pgbench.await());
            if (!report.find()) {
                throw new BadInputException("cannot read what pgbench and the shell's times printed");
            }
            double transactions = Double.parseDouble(report.group(1));
            double client = Double.parseDouble(report.group(3)) + Double.parseDouble(report.group(4));
            return new Timing(transactions, 1e9 * transactions / Double.parseDouble(report.group(2)), 1e9 * client);
        }
    }
}
