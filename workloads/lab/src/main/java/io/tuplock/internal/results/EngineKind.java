package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** The runtime that a figure comes from. */
public enum EngineKind {
    SIM("modelled", 10),
    THREADS("measured", 4);

    private final String nature;
    private final int fewestRuns;

    EngineKind(String nature, int fewestRuns) {
        this.nature = nature;
        this.fewestRuns = fewestRuns;
    }

    /** The word that must stand beside its figures: modelled or measured. */
    public String nature() {
        return nature;
    }

    /** The runs that each arm needs before an interval is given. */
    public int fewestRuns() {
        return fewestRuns;
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
