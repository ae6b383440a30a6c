package io.tuplock.internal.backend;

import io.tuplock.internal.check.HeapCheck;
import io.tuplock.internal.heapam.VariantStates;
import io.tuplock.internal.lmgr.LockInfo;
import io.tuplock.internal.lmgr.LockManager;
import io.tuplock.internal.runtime.EngineRuntime;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Storage;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Counters;
import io.tuplock.variant.Parameters;
import io.tuplock.variant.Policies;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One database's shared state, on one runtime, with one variant at a time. Thread-safe, {@link #close} aside. */
public final class Engine implements AutoCloseable {
    /**
     * What is fixed when an engine starts.
     *
     * @param maxMemoryBytes the limit on pages, indexes and logs together
     * @param firstXid as an unsigned number, at least 3
     */
    public record Options(long maxMemoryBytes, int firstXid) {
        /** As much off the heap as the JVM may take on it, which by default is a quarter of the machine. */
        public static final Options DEFAULT = new Options(Runtime.getRuntime().maxMemory(), Xid.FIRST_NORMAL);

        public Options {
            if (maxMemoryBytes <= 0) {
                throw new IllegalArgumentException("the memory limit must be positive, not " + maxMemoryBytes);
            }
            if (Integer.compareUnsigned(firstXid, Xid.FIRST_NORMAL) < 0) {
                throw new IllegalArgumentException("the first xid must be from 3 to 4294967295, not " + firstXid);
            }
        }
    }

    /** Replaced whole, so that a backend's counts are never seen twice or not at all while it closes. */
    private record Roster(List<Backend> open, Counters closed) {}

    private record Regime(Variant variant, Policies policies, VariantStates states) {
        Regime(Variant variant, VariantStates states) {
            this(variant, variant.policies(Parameters.none()), states);
            ForwardingCheck.requireOverridesReached(variant);
        }
    }

    private final EngineRuntime runtime;
    private final List<Regime> regimes = new ArrayList<>();
    private Regime regime;
    private final Storage storage;
    private final LockManager lockManager;
    private final AtomicInteger lastPid = new AtomicInteger();
    private final AtomicReference<Roster> roster = new AtomicReference<>(new Roster(List.of(), Counters.ZERO));

    public Engine(EngineRuntime runtime, Variant variant) {
        this(runtime, variant, Options.DEFAULT);
    }

    public Engine(EngineRuntime runtime, Variant variant, Options options) {
        this.runtime = runtime;
        regime = new Regime(variant, new VariantStates(runtime, false));
        regimes.add(regime);
        storage = new Storage(runtime, options.maxMemoryBytes, options.firstXid);
        lockManager = new LockManager(runtime);
    }

    public EngineRuntime runtime() {
        return runtime;
    }

    public Variant variant() {
        return regime.variant;
    }

    public Policies policies() {
        return regime.policies;
    }

    VariantStates variantStates() {
        return regime.states;
    }

    /**
     * Puts a variant in charge of the same tables. No backend may be open. One that has been put in charge before goes on
     * with its states, the local ones too, as though its backends had never closed.
     */
    public void useVariant(Variant next) {
        if (!backends().isEmpty()) {
            throw new IllegalStateException(
                    "a backend is open under " + variant().name());
        }
        for (Regime earlier : regimes) {
            if (earlier.variant == next) {
                regime = earlier;
                return;
            }
        }
        regime = new Regime(next, new VariantStates(runtime, true));
        regimes.add(regime);
    }

    public Storage storage() {
        return storage;
    }

    public LockManager lockManager() {
        return lockManager;
    }

    /** Starts a backend, which does everything as {@code proc}. Pids count from 1. */
    public Backend connect(Proc proc) {
        Backend backend = new Backend(this, proc, lastPid.incrementAndGet());
        roster.updateAndGet(old ->
                new Roster(Stream.concat(old.open.stream(), Stream.of(backend)).toList(), old.closed));
        return backend;
    }

    public List<Backend> backends() {
        return roster().open;
    }

    public Optional<Backend> backend(int pid) {
        return backends().stream().filter(backend -> backend.pid() == pid).findFirst();
    }

    public Optional<Relation> relation(int id) {
        return storage.relations().stream()
                .filter(relation -> relation.id() == id)
                .findFirst();
    }

    /** The sum over all backends, closed ones too. */
    public Counters counters() {
        Roster now = roster();
        return now.open.stream().map(Backend::counters).reduce(now.closed, Counters::plus);
    }

    /** What is wrong with the tables, and any pin left behind. No backend may be in a statement. */
    public List<String> faults() {
        List<String> faults = new ArrayList<>();
        regimes.forEach(each -> each.states.fault().ifPresent(faults::add));
        for (Relation relation : storage.relations()) {
            faults.addAll(HeapCheck.faults(storage, relation));
            for (int block = 0; block < relation.peekPageCount(); block++) {
                if (relation.buffer(block).pinners() != 0) {
                    faults.add(relation.name() + " block " + block + " is still pinned");
                }
            }
        }
        return faults;
    }

    /** Who waits for whom, a line each, read without latches: for a runtime that has stalled. */
    public String describeWaits() {
        return lockManager.peekSharedLocks().stream()
                .filter(lock -> !lock.granted())
                .map(this::describeWait)
                .collect(Collectors.joining("\n"));
    }

    /** Frees the off-heap memory. No backend may be running, now or later. */
    @Override
    public void close() {
        storage.memory().close();
    }

    void retire(Backend backend, Counters counters) {
        roster.updateAndGet(old ->
                new Roster(old.open.stream().filter(other -> other != backend).toList(), old.closed.plus(counters)));
    }

    /** The name of a backend's proc. */
    public String nameOf(int pid) {
        return backend(pid).map(backend -> backend.proc().name()).orElse("process " + pid);
    }

    private Roster roster() {
        return Objects.requireNonNull(roster.get());
    }

    private String describeWait(LockInfo lock) {
        return nameOf(lock.pid()) + " waits for " + lock.describe() + ", behind "
                + lock.blockers().stream().map(this::nameOf).collect(Collectors.joining(", "));
    }
}
