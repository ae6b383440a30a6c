package io.tuplock.internal.tester;

import io.tuplock.internal.spec.Permutations;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.Spec.Permutation;
import io.tuplock.internal.tester.RunEndedException.Cause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs every permutation of a spec, each between the spec's setup and teardown, on connections that last throughout. */
public final class IsolationTester {
    /** How long isolationtester lets a step be stuck before it cancels it. */
    public static final Duration DEFAULT_PATIENCE = Duration.ofMinutes(6);

    private final Spec spec;
    private final SpecDatabase server;
    private final Transcript out;
    private final TestSession control;
    private final List<TestSession> sessions;

    private IsolationTester(Spec spec, SpecDatabase server, Duration patience, Transcript out) {
        this.spec = spec;
        this.server = server;
        this.out = out;
        this.control = new TestSession(null, server.connectControl(), out, patience);
        this.sessions = spec.sessions().stream()
                .map(session -> new TestSession(session.name(), server.connectSession(session.name()), out, patience))
                .toList();
    }

    /** Prints what isolationtester would, except for the message of a {@link RunEndedException}. */
    public static void run(Spec spec, SpecDatabase server, Duration patience, Transcript out) {
        Stream<Permutation> permutations = Permutations.of(spec);
        spec.unusedSteps().stream()
                .map(Spec.Step::name)
                .sorted()
                .forEach(name -> out.print("unused step name: " + name + "\n"));
        out.print("Parsed test spec with " + spec.sessions().size() + " sessions\n");
        permutations.forEachOrdered(new IsolationTester(spec, server, patience, out)::run);
    }

    /** All that isolationtester would print, on both of its streams. */
    public static String output(Spec spec, SpecDatabase server, Duration patience) {
        StringBuilder output = new StringBuilder();
        try {
            run(spec, server, patience, output::append);
        } catch (RunEndedException e) {
            output.append(e.getMessage());
        }
        return output.toString();
    }

    private void run(Permutation permutation) {
        out.print("\nstarting permutation: " + permutation.names() + "\n");
        spec.setup().forEach(sql -> setUp(control, "setup", sql));
        for (int i = 0; i < sessions.size(); i++) {
            TestSession connection = sessions.get(i);
            Spec.Session session = spec.sessions().get(i);
            session.setup().ifPresent(sql -> setUp(connection, "setup of session " + session.name(), sql));
        }
        new PermutationRun(sessions, out).run(permutation);
        List<String> faults = server.faults();
        if (!faults.isEmpty()) {
            throw new RunEndedException(Cause.DAMAGE, "the heap is damaged: " + String.join("; ", faults) + "\n");
        }
        for (int i = 0; i < sessions.size(); i++) {
            Spec.Session session = spec.sessions().get(i);
            tearDown(sessions.get(i), "teardown of session " + session.name(), session.teardown());
        }
        tearDown(control, "teardown", spec.teardown());
    }

    private static void setUp(TestSession session, String what, String sql) {
        session.runBlock(what, sql).ifPresent(failed -> {
            throw new RunEndedException(failed);
        });
    }

    private void tearDown(TestSession session, String what, Optional<String> block) {
        block.flatMap(sql -> session.runBlock(what, sql)).ifPresent(failed -> {
            out.print(failed.report());
            out.failed(failed);
        });
    }
}
