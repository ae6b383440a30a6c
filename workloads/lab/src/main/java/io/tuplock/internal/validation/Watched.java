package io.tuplock.internal.validation;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.Client;
import io.tuplock.internal.workload.Wire;
import io.tuplock.internal.workload.Workload;
import java.util.List;
import java.util.Map;

/** A workload that adds each client's proc to a list, so that its waits can be seen. */
record Watched(Workload workload, List<Proc> procs) implements Workload {
    @Override
    public String name() {
        return workload.name();
    }

    @Override
    public String description() {
        return workload.description();
    }

    @Override
    public Map<String, String> settings() {
        return workload.settings();
    }

    @Override
    public Loaded load(Engine engine, Proc setUp) {
        Loaded loaded = workload.load(engine, setUp);
        return new Loaded() {
            @Override
            public Client connect(int clientId, Proc proc, Wire wire) {
                procs.add(proc);
                return loaded.connect(clientId, proc, wire);
            }

            @Override
            public void check() {
                loaded.check();
            }
        };
    }
}
