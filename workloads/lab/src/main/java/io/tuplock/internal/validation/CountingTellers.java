package io.tuplock.internal.validation;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.internal.workload.Workload;
import java.util.Map;

/** Tellers whose updates count their own conflicts on a real server. */
record CountingTellers(String name, Tellers tellers) implements Workload {
    @Override
    public String description() {
        return tellers.description();
    }

    @Override
    public Map<String, String> settings() {
        return tellers.settings();
    }

    @Override
    public int statements() {
        return tellers.statements();
    }

    @Override
    public ScriptForm scriptForm() {
        return tellers.scriptFormCountingConflicts();
    }

    @Override
    public Loaded load(Engine engine, Proc setUp) {
        return tellers.load(engine, setUp);
    }
}
