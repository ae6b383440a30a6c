package io.tuplock.internal.serverstudy;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.server.Server;
import io.tuplock.internal.server.ServerOptions;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.text.Figures;
import io.tuplock.internal.wire.WireClient;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;

/** Runs a study against a server in this JVM. */
public final class StudyRunner {
    /** Unmeasured runs of each arm before each case. The first case, which meets cold code, gets more. */
    private static final int WARM_UP_ROUNDS = 2;

    private static final int FIRST_WARM_UP_ROUNDS = 6;

    /**
     * How much to measure.
     *
     * @param command the arguments that ask for this again
     */
    public record Effort(int rounds, Duration runLength, long seed, List<String> command) {}

    private final Study study;
    private final Effort effort;
    private final Progress progress;
    private final Random random;
    private final List<Result> results = new ArrayList<>();

    private StudyRunner(Study study, Effort effort, Progress progress) {
        this.study = study;
        this.effort = effort;
        this.progress = progress;
        random = new Random(effort.seed);
    }

    /** Measures every case. If the thread is interrupted, it gives those that had ended, marked as not complete. */
    public static Results run(Study study, Effort effort, Progress progress, Consumer<String> serverLog) {
        StudyRunner runner = new StudyRunner(study, effort, progress);
        List<Study.Case> cases = study.cases();
        progress.begin(
                "measuring",
                effort.rounds
                        * cases.stream().mapToInt(each -> each.arms().size()).sum());
        boolean complete = true;
        try (Server server = Server.start(ServerOptions.embedded(serverLog))) {
            for (Study.Case next : cases) {
                runner.measure(next, server);
            }
        } catch (InterruptedException e) {
            complete = false;
        } catch (TuplockException e) {
            // An interrupt closes the socket that the thread was using.
            if (!ErrorFields.isFatal(e) || !Thread.interrupted()) {
                throw e;
            }
            complete = false;
        }
        return new Results(
                Results.FORMAT_VERSION,
                effort.command,
                Comparison.machineFor(runner.results),
                complete,
                Verdict.DEFAULT_TOLERANCE,
                runner.results,
                List.of());
    }

    private void measure(Study.Case measured, Server server) throws InterruptedException {
        try (WireClient loader = WireClient.connect(server.address())) {
            measured.load().accept(loader);
        }
        List<Clients> arms = new ArrayList<>();
        try {
            measured.arms().forEach(arm -> arms.add(new Clients(arm, measured.clients(), server)));
            requireSameOutput(measured, arms);
            int warmUps = results.isEmpty() ? FIRST_WARM_UP_ROUNDS : WARM_UP_ROUNDS;
            List<Clients> order = new ArrayList<>(arms);
            for (int round = -warmUps; round < effort.rounds; round++) {
                Collections.shuffle(order, random);
                for (Clients arm : order) {
                    Run run = arm.run(effort.runLength, random.nextLong());
                    if (round >= 0) {
                        arm.runs().add(run);
                        progress.runEnded();
                    }
                }
            }
            requireSameOutput(measured, arms);
            judge(measured, arms);
        } finally {
            arms.forEach(Clients::close);
        }
    }

    private static void requireSameOutput(Study.Case measured, List<Clients> arms) {
        String expected = arms.get(0).output();
        for (Clients arm : arms) {
            String found = arm.output();
            if (!found.equals(expected)) {
                throw new CheckFailedException(measured.name() + ": "
                        + arms.get(0).name() + " gave " + expected + ", but " + arm.name() + " gave " + found);
            }
        }
    }

    private void judge(Study.Case measured, List<Clients> arms) {
        Map<String, String> settings = Map.of("time", Durations.format(effort.runLength));
        List<String> setUp = List.of(
                study.workload(),
                "Each variant: " + Figures.count(effort.rounds, "run") + " of " + Durations.format(effort.runLength)
                        + " over loopback, shuffled, all in one JVM.");
        List<Result> found = arms.stream()
                .map(arm -> Result.of(
                        EngineKind.THREADS,
                        measured.name(),
                        arm.name(),
                        measured.clients(),
                        settings,
                        setUp,
                        arm.runs()))
                .toList();
        results.add(found.get(0));
        for (Result contender : found.subList(1, found.size())) {
            results.add(contender.against(found.get(0), found.size() - 1, Verdict.DEFAULT_TOLERANCE));
        }
    }
}
