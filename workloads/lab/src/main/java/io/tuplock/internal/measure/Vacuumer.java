package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.runtime.WaitEvent;
import io.tuplock.internal.table.Relation;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import java.time.Duration;

/** A backend that vacuums every table at a fixed interval, for {@code --vacuum-every}. */
final class Vacuumer {
    private final Engine engine;
    private final Proc proc;
    private final long intervalNanos;
    private volatile boolean stopped;

    Vacuumer(Engine engine, Duration interval) {
        this.engine = engine;
        proc = engine.runtime().newProc("vacuum");
        intervalNanos = interval.toNanos();
    }

    /** Vacuums until {@link #stop}. With an interval of zero it returns at once. */
    void run() {
        long due = proc.nanoTime() + intervalNanos;
        while (intervalNanos > 0 && !stopped) {
            if (proc.nanoTime() < due) {
                proc.park(WaitEvent.AUTOVACUUM_MAIN, due);
            } else {
                vacuumAll();
                due = proc.nanoTime() + intervalNanos;
            }
        }
    }

    Proc proc() {
        return proc;
    }

    void stop() {
        stopped = true;
        proc.wake();
    }

    /** Like autovacuum, it skips a table that it cannot lock at once. */
    private void vacuumAll() {
        try (Backend backend = engine.connect(proc)) {
            for (Relation relation : engine.storage().relations()) {
                backend.block().begin(Isolation.READ_COMMITTED);
                backend.startStatement();
                if (backend.lockTable(relation.id(), LockMode.SHARE_UPDATE_EXCLUSIVE, false)
                        && engine.relation(relation.id()).isPresent()) {
                    backend.vacuum(relation, relation.id(), Vacuum.Options.DEFAULT);
                }
                backend.endStatement();
                backend.block().commit();
            }
        }
    }
}
