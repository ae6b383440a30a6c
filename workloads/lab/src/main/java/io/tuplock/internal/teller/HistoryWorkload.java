package io.tuplock.internal.teller;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.history.Anomaly;
import io.tuplock.internal.history.History;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A teller workload whose clients stream a {@link History}, which is checked at the end of the run. */
public final class HistoryWorkload implements Workload {
    private static final long serialVersionUID = 1;

    /** What a transaction or an operation takes of the Java heap by the end of the check, with room to spare. */
    private static final int BYTES_PER_RECORD = 200;

    private final Tellers tellers;

    public HistoryWorkload(Tellers tellers) {
        this.tellers = tellers;
    }

    @Override
    public String name() {
        return tellers.name();
    }

    @Override
    public String description() {
        return tellers.description() + "\nRows carry version numbers and clients record them (--check-history),"
                + " so do not compare this speed with another run's.";
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(tellers.settings());
        settings.put("check-history", "true");
        return settings;
    }

    @Override
    public long tableBytes() {
        return tellers.tableBytes() + 2L * Long.BYTES * tellers.rows();
    }

    @Override
    public int statements() {
        return tellers.statements();
    }

    @Override
    public ScriptForm scriptForm() {
        throw new BadInputException("--check-history needs --engine sim or threads, since pgbench keeps no history");
    }

    @Override
    public Loaded load(Engine engine, Proc setUp) {
        HistoryStream stream = new HistoryStream(Runtime.getRuntime().maxMemory() / BYTES_PER_RECORD);
        Loaded bank = tellers.load(engine, setUp, client -> stream.client("client" + client));
        return new Loaded() {
            @Override
            public Client connect(int clientId, Proc proc, Wire wire) {
                return bank.connect(clientId, proc, wire);
            }

            @Override
            public void check() {
                List<Anomaly> anomalies = stream.finish().check();
                if (!anomalies.isEmpty()) {
                    throw new CheckFailedException(anomalies.stream()
                            .map(anomaly -> "\n  " + anomaly)
                            .collect(Collectors.joining("", "the history is not legal:", "")));
                }
                bank.check();
            }

            @Override
            public Map<String, Double> figures() {
                return Map.of(Run.HISTORY, (double) stream.finish().transactions());
            }
        };
    }
}
