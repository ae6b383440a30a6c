package io.tuplock.internal.teller;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.history.Anomaly;
import io.tuplock.internal.history.History;
import io.tuplock.internal.history.Recorder;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** A teller workload whose clients keep a {@link History}, which is checked at the end of the run. */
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
        History history = new History();
        AtomicLong room = new AtomicLong(Runtime.getRuntime().maxMemory() / BYTES_PER_RECORD);
        Loaded bank = tellers.load(engine, setUp, client -> new Clerk(history.client("client" + client), room));
        return new Loaded() {
            @Override
            public Client connect(int clientId, Proc proc, Wire wire) {
                return bank.connect(clientId, proc, wire);
            }

            @Override
            public void check() {
                List<Anomaly> anomalies = history.check();
                if (!anomalies.isEmpty()) {
                    throw new CheckFailedException(anomalies.stream()
                            .map(anomaly -> "\n  " + anomaly)
                            .collect(Collectors.joining("", "the history is not legal:", "")));
                }
                bank.check();
            }

            @Override
            public Map<String, Double> figures() {
                return Map.of(Run.HISTORY, (double) history.transactions());
            }
        };
    }

    private static final class Clerk implements Witness {
        /** Room is claimed in batches, so that clients seldom touch a shared counter. */
        private static final int BATCH = 256;

        private final Recorder recorder;
        private final AtomicLong room;
        private long records;

        Clerk(Recorder recorder, AtomicLong room) {
            this.room = room;
            this.recorder = recorder;
        }

        private Recorder next() {
            if (++records % BATCH == 0 && room.addAndGet(-BATCH) < 0) {
                throw new BadInputException("the history has outgrown Java's memory: shorten the run, or give Java"
                        + " more with TUPLOCK_JAVA_OPTS=-Xmx8g");
            }
            return recorder;
        }

        @Override
        public void begin(Isolation isolation) {
            next().begin(isolation);
        }

        @Override
        public void read(int teller, long version) {
            next().read(teller, version);
        }

        @Override
        public void missing(int teller) {
            next().missing(teller);
        }

        @Override
        public void lock(int teller, long version, RowLockMode mode) {
            next().lock(teller, version, mode);
        }

        @Override
        public void update(int teller, long replaced, long version) {
            next().update(teller, replaced, version);
        }

        @Override
        public void delete(int teller, long version) {
            next().delete(teller, version);
        }

        @Override
        public void insert(int teller, long version) {
            next().insert(teller, version);
        }

        @Override
        public void end(boolean committed) {
            if (committed) {
                recorder.commit();
            } else {
                recorder.rollback();
            }
        }
    }
}
