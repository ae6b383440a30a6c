package io.tuplock.internal.scenario;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.TransactionBlock;
import io.tuplock.internal.explore.ExploreProc;
import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.judge.Fault;
import io.tuplock.internal.judge.Judge;
import io.tuplock.internal.lmgr.LockKind;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.sql.client.CollectedResults;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The clients of one {@link Execution}. It sends their steps, and keeps what they sent and saw. */
final class ScenarioSessions {
    /** Of a policy's timed waits for one request, so many may expire at any moment. A polling loop has no last one. */
    private static final int RACING_TIMED_WAITS = 3;

    private final Execution execution;
    private final Scenario scenario;
    private final ExploreRuntime runtime;
    private final Judge judge;
    private final Execution.Observer observer;
    private final List<Backend> backends = new ArrayList<>();
    private final List<StringJoiner> seen = new ArrayList<>();
    private final List<List<String>> sent = new ArrayList<>();
    private int transactions;

    ScenarioSessions(Execution execution, Scenario scenario, Execution.Observer observer) {
        this.execution = execution;
        this.scenario = scenario;
        this.runtime = execution.runtime();
        this.judge = execution.judge();
        this.observer = observer;
    }

    List<Backend> backends() {
        return backends;
    }

    /** How many dialogues ran without an error. */
    int transactions() {
        return transactions;
    }

    /** A line for each session, with the answers that it got. */
    String seen() {
        return seen.stream().map(StringJoiner::toString).collect(Collectors.joining());
    }

    /** The scenario's spec, with a step for each query that was sent. */
    Spec asSent() {
        Spec spec = scenario.spec();
        List<Spec.Session> sessions = new ArrayList<>();
        for (Spec.Session session : spec.sessions()) {
            List<String> queries = sent.get(sessions.size());
            List<Spec.Step> steps = new ArrayList<>();
            for (String sql : queries.isEmpty() ? List.of("SELECT 1") : queries) {
                steps.add(new Spec.Step(session.name() + "_" + (steps.size() + 1), sessions.size(), sql));
            }
            sessions.add(new Spec.Session(session.name(), session.setup(), steps, session.teardown()));
        }
        return new Spec(spec.setup(), spec.teardown(), sessions, List.of());
    }

    /** Connects them, runs their setup blocks, and hands them to the scheduler. */
    void start(World world) {
        List<Spec.Session> sessions = scenario.spec().sessions();
        List<World.Client> clients = new ArrayList<>();
        for (Spec.Session session : sessions) {
            World.Client client = connect(world, session.name(), clients.size());
            sent.add(new ArrayList<>());
            clients.add(client);
            backends.add(client.backend());
            seen.add(new StringJoiner("; ", session.name() + ": ", "\n"));
        }
        observer.ready(execution, backends);
        for (int i = 0; i < sessions.size(); i++) {
            int index = i;
            sessions.get(i)
                    .setup()
                    .ifPresent(block -> send(clients.get(index), index, -1, block, Exchange.simple(block)));
        }
        for (int i = 0; i < sessions.size(); i++) {
            int index = i;
            runtime.start(
                    backends.get(i).proc(),
                    () -> execution.guarded(sessions.get(index).name(), () -> serve(clients.get(index), index)));
        }
    }

    private World.Client connect(World world, String name, int index) {
        ExploreProc proc = runtime.newProc(name);
        World.Client client = world.connect(proc);
        Backend backend = client.backend();
        judge.join(backend);
        proc.raceTimersWhile(() -> hasRacingTimer(backend));
        backend.block().listen((level, committed) -> {
            judge.ended(index, level, committed);
            client.ended(level, committed);
        });
        return client;
    }

    private static boolean hasRacingTimer(Backend backend) {
        int timedWait = backend.locker().timedWait();
        return backend.timeouts().lockNanos > 0
                || backend.timeouts().statementNanos > 0
                || (timedWait > 0 && timedWait <= RACING_TIMED_WAITS);
    }

    private void serve(World.Client client, int index) {
        Dialogue.Peer server = (block, exchange) -> sendInTurn(client, index, block, exchange);
        for (Spec.Step step : scenario.spec().sessions().get(index).steps()) {
            Dialogue dialogue = scenario.dialogues().get(step.sql());
            if (dialogue == null) {
                server.send(step.sql());
            } else if (dialogue.run(server)) {
                transactions++;
            } else if (isInTransaction(client)) {
                server.send("ROLLBACK");
            }
        }
        if (isInTransaction(client)) {
            ((ExploreProc) client.backend().proc()).awaitTurn();
            observer.sending(index, sent.get(index).size());
        }
        judge.statementBegins(index);
        client.close();
        judge.statementEnded(index);
    }

    private static boolean isInTransaction(World.Client client) {
        return client.backend().block().state() != TransactionBlock.State.IDLE;
    }

    /** A session begins at the stop before its first statement. */
    private Optional<CollectedResults> sendInTurn(World.Client client, int index, String block, Exchange exchange) {
        List<String> own = sent.get(index);
        if (!own.isEmpty()) {
            ((ExploreProc) client.backend().proc()).awaitTurn();
        }
        own.add(block);
        send(client, index, own.size() - 1, block, exchange);
        return client.results();
    }

    private void send(World.Client client, int index, int step, String block, Exchange exchange) {
        observer.sending(index, step);
        judge.statementBegins(index);
        String result = step < 0 ? client.setUp(block) : client.run(block, exchange);
        observer.answered(index, result);
        seen.get(index).add(result);
        judge.statementEnded(index);

        Backend backend = client.backend();
        String name = backend.proc().name();
        if (backend.heap().buffers().pinnedPages() > 0) {
            execution.fail(Fault.Kind.LEAK, name + " still pins a page after its statement");
        } else if (((ExploreProc) backend.proc()).holdsLatch()) {
            execution.fail(Fault.Kind.LEAK, name + " still holds a latch after its statement");
        } else if (backend.locker().heldCount(LockKind.TUPLE) > 0) {
            execution.fail(Fault.Kind.LEAK, name + " still holds a tuple lock after its statement");
        }
    }
}
