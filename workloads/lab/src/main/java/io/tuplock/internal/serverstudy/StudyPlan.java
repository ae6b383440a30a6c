package io.tuplock.internal.serverstudy;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.compare.WorkloadArm;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.Subject;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.server.ServerOptions;
import io.tuplock.internal.wire.WireClient;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A study's cases as trials, against a server in this JVM. Closing stops the server. */
public final class StudyPlan implements AutoCloseable {
    /** Rounds before each case that do not count. */
    private static final int REHEARSALS = 2;

    private final Study study;
    private final Duration runLength;
    private final long seed;
    private final Server server;
    private Study.@Nullable Case loaded;

    /** What the first arm to run sent for the loaded case, which every arm must match. */
    private String expected = "";

    private String expectedOf = "";

    public StudyPlan(Study study, Duration runLength, long seed, Consumer<String> serverLog) {
        this.study = study;
        this.runLength = runLength;
        this.seed = seed;
        server = Server.start(ServerOptions.embedded(serverLog));
    }

    public Plan plan(Effort asked, List<String> command) {
        List<Trial> trials = new ArrayList<>();
        boolean givesVerdicts = asked.mostRounds() >= EngineKind.SERVE.fewestRuns();
        for (Study.Case each : study.cases()) {
            List<Arm> arms = each.arms().stream()
                    .<Arm>map(way -> new ServerArm(each, way, givesVerdicts))
                    .toList();
            Effort effort = asked.after(asked.rehearsals() + REHEARSALS);
            trials.add(new Trial(each.name(), arms, 0, effort, Trial.Tables.OWN));
        }
        return Plan.of(command, trials, seed);
    }

    @Override
    public void close() {
        server.close();
    }

    private final class ServerArm implements Arm {
        private final Study.Case measured;
        private final Study.Way way;
        private @Nullable Clients clients;
        private boolean needsWarmUp;

        ServerArm(Study.Case measured, Study.Way way, boolean needsWarmUp) {
            this.needsWarmUp = needsWarmUp;
            this.measured = measured;
            this.way = way;
        }

        @Override
        public String name() {
            return way.name();
        }

        @Override
        public EngineKind engine() {
            return EngineKind.SERVE;
        }

        /** The output is compared in the rehearsals, and again once the JIT compiler has had them. */
        @Override
        public Run run(int round) throws InterruptedException {
            try {
                Clients connected = connect();
                if (needsWarmUp) {
                    connected.warmUp();
                    needsWarmUp = false;
                }
                if (round <= 0) {
                    requireExpected(connected.output());
                }
                return connected.run(runLength, WorkloadArm.seedFor(seed, measured.name(), name()) + round);
            } catch (TuplockException e) {
                // An interrupt closes the socket that the thread was using.
                if (ErrorFields.isFatal(e) && Thread.interrupted()) {
                    throw new InterruptedException();
                }
                throw e;
            }
        }

        private Clients connect() {
            if (!measured.equals(loaded)) {
                try (WireClient loader = WireClient.connect(server.address())) {
                    measured.load().accept(loader);
                }
                loaded = measured;
                expectedOf = "";
            }
            if (clients == null) {
                clients = new Clients(way, measured.clients(), server);
            }
            return clients;
        }

        private void requireExpected(String found) {
            if (expectedOf.isEmpty()) {
                expected = found;
                expectedOf = name();
            } else if (!found.equals(expected)) {
                throw new CheckFailedException(measured.name() + ": " + expectedOf + " gave " + expected + ", but "
                        + name() + " gave " + found);
            }
        }

        @Override
        public Subject subject() {
            String time = Durations.format(runLength);
            List<String> setUp = List.of(study.workload(), "Each run: " + time + " over loopback, all in one JVM.");
            return new Subject(
                    engine(), measured.name(), name(), name(), measured.clients(), Map.of("time", time), setUp);
        }

        @Override
        public void close() {
            if (clients != null) {
                clients.close();
            }
        }
    }
}
