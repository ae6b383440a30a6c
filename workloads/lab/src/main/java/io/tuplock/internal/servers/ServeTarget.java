package io.tuplock.internal.servers;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.server.ServerOptions;
import io.tuplock.internal.workload.CheckFailedException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** tuplock's own server, started afresh in this JVM for each run. */
public record ServeTarget(Pgbench pgbench, Duration flushLatency) implements Target {
    @Override
    public EngineKind kind() {
        return EngineKind.SERVE;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = pgbench.settings();
        settings.put("flush-latency", Durations.format(flushLatency));
        return settings;
    }

    @Override
    public String describe() {
        return pgbench.describe() + "tuplock's server, in one JVM for all runs. " + LogDevice.describe(flushLatency);
    }

    @Override
    public Run run(RunSpec spec, Pulse pulse) throws InterruptedException {
        Conditions conditions = spec.conditions();
        Queue<String> complaints = new ConcurrentLinkedQueue<>();
        ServerOptions options = new ServerOptions(
                0,
                Math.max(ServerOptions.DEFAULT_CONNECTIONS, 2 * conditions.clients()),
                conditions.vacuumEvery(),
                flushLatency,
                spec.variant().create(),
                conditions.limits().engineOptions(),
                false,
                complaints::add);
        try (Server server = Server.start(options)) {
            Conninfo database = Conninfo.of("127.0.0.1", server.address().getPort())
                    .with("sslmode", "disable")
                    .with("gssencmode", "disable");
            return new PgbenchRun(pgbench, database, spec)
                    .run(
                            pgbench.sessionSettings(spec),
                            () -> new PgbenchRun.State(server.counters().asMap(), server.pages()));
        } catch (BadInputException e) {
            if (complaints.isEmpty()) {
                throw e;
            }
            throw new CheckFailedException(
                    spec.variant().name() + " failed on " + spec.workload().name() + ": "
                            + complaints.element().lines().findFirst().orElse(""),
                    e);
        }
    }
}
