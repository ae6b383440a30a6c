package io.tuplock.internal.cli;

import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.server.ServerOptions;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import io.tuplock.variant.Variants;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Let psql, pgbench and JDBC connect to an empty database in memory.",
        modelTransformer = ServeCommand.OfADatabase.class,
        footer = {
            "",
            "It listens on 127.0.0.1 only, takes any user and database name, and asks for no password.",
            "Ctrl-C stops it, and its tables are gone.",
            "",
            "Example:",
            "  tuplock serve --port 5433 --variant combined &",
            "  pgbench -h 127.0.0.1 -p 5433 -i && pgbench -h 127.0.0.1 -p 5433 -c 8 -T 10",
            "  psql -h 127.0.0.1 -p 5433 -c 'SELECT * FROM tuplock_counters'",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class ServeCommand implements Callable<Integer> {
    private static final int MAX_CONNECTIONS = 5000;

    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-p", "--port"},
            paramLabel = "N",
            description = "0 for any that is free (default: 5433).")
    private int port = 5433;

    @Option(names = "--variant", paramLabel = "VARIANT", description = "A name or a .java file (default: master).")
    private String variant = "master";

    @Option(names = "--max-connections", paramLabel = "N", description = "Clients at once (default: ${DEFAULT-VALUE}).")
    private int maxConnections = ServerOptions.DEFAULT_CONNECTIONS;

    static final class OfADatabase extends LabOptions {
        @Override
        Stream<io.tuplock.lab.Option<?>> options() {
            return Stream.of(Options.FLUSH_LATENCY, Options.VACUUM_EVERY, Options.MAX_MEMORY, Options.FIRST_XID);
        }
    }

    @Mixin
    private SpecOptions specs = new SpecOptions();

    @Override
    public Integer call() {
        PrintWriter err = spec.commandLine().getErr();
        Setup setup = LabOptions.setup(spec);
        Conditions database = Lab.conditions(setup);
        ServerOptions options = new ServerOptions(
                OptionValues.inRange("--port", port, 0, 65_535),
                OptionValues.inRange("--max-connections", maxConnections, 1, MAX_CONNECTIONS),
                database.vacuumEvery(),
                setup.get(Options.FLUSH_LATENCY).orElse(LogDevice.DEFAULT_LATENCY),
                Variants.create(variant),
                database.limits().engineOptions(),
                specs.under(variant).serializableAsRepeatableRead(),
                message -> err.println("tuplock: " + message));
        return CtrlC.during(() -> serve(options));
    }

    private int serve(ServerOptions options) {
        try (Server server = Server.start(options)) {
            int bound = server.address().getPort();
            PrintWriter out = spec.commandLine().getOut();
            out.println("listening on 127.0.0.1:" + bound + " with variant "
                    + options.variant().name() + "; connect with: psql -h 127.0.0.1 -p " + bound);
            out.println(LogDevice.describe(options.flushLatency()));
            out.flush();
            while (!Thread.interrupted()) {
                LockSupport.park(this);
            }
        }
        return ExitStatus.DONE;
    }
}
