package io.tuplock.internal.pgbench;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.pgbench.Interpreter.Connection;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Script;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.SqlDatabase;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Scripts in one run's engine. */
final class ScriptRun implements Workload.Loaded {
    /** The variable in which a check finds how many transactions succeeded, the warm-up's included. */
    static final String TRANSACTIONS = "transactions";

    private final Material material;
    private final Driving driving;
    private final Driving ofClients;
    private final List<String> dormant;
    private final List<Script> scripts;
    private final SqlDatabase database;
    private final Proc setUp;
    private final long seed;
    private final Map<String, Double> plans = new LinkedHashMap<>();
    private final Map<Integer, Variables> scopes = new HashMap<>();
    private final List<ScriptClient> clients = new ArrayList<>();

    ScriptRun(Material material, Driving driving, List<String> dormant, Engine engine, Proc setUp) {
        this.material = material;
        this.driving = driving;
        this.dormant = dormant;
        this.setUp = setUp;
        scripts = material.scripts().stream().map(Source::parse).toList();
        database = new SqlDatabase(engine);
        seed = setUp.random().nextLong();
        try (Console console = console()) {
            console.runAll(material.setupStatements());
            ofClients = driving.countsBranches() ? driving.atScale(console.countBranches()) : driving;
        }
        Rehearsal.accessPaths(scripts, database, ofClients, setUp).forEach(line -> plans.put(Run.PLAN + line, 1.0));
    }

    private Console console() {
        return new Console(database.connect(setUp), driving.newScope(0, seed, setUp));
    }

    @Override
    public Client connect(int clientId, Proc proc, Wire wire) {
        Variables scope = scopes.computeIfAbsent(clientId, unused -> ofClients.newScope(clientId, seed, proc));
        Connection connection = new Connection(clientId, proc, wire, database.connect(proc), scope, ofClients, dormant);
        ScriptClient client = new ScriptClient(material.scripts(), scripts, connection);
        clients.add(client);
        return client;
    }

    @Override
    public Map<String, Double> figures() {
        return plans;
    }

    @Override
    public void check() {
        try (Console console = console()) {
            long succeeded = clients.stream().mapToLong(ScriptClient::succeeded).sum();
            console.scope().set(TRANSACTIONS, Value.of(succeeded));
            material.invariants().forEach(console::check);
        }
    }
}
