package io.tuplock.internal.results;

import com.fasterxml.jackson.annotation.JsonValue;
import io.tuplock.internal.statistics.Confidence;
import java.util.Locale;

/** What a figure comes from. */
public enum EngineKind {
    SIM("modelled cores", 6),
    THREADS("threads", 4),
    POSTGRES("PostgreSQL", 4),
    SERVE("tuplock's server", 4);

    private final String place;
    private final int fewestRuns;

    EngineKind(String place, int fewestRuns) {
        this.place = place;
        this.fewestRuns = fewestRuns;
    }

    /** A modelled run depends on its seed alone, so it may go beside others. A measured one needs the machine. */
    public boolean isModelled() {
        return this == SIM;
    }

    /** The word that must stand beside its figures: modelled or measured. */
    public String nature() {
        return isModelled() ? "modelled" : "measured";
    }

    /** Ends the phrase "runs on". */
    public String place() {
        return place;
    }

    /** The runs that each arm needs before an interval is given. */
    public int fewestRuns() {
        return fewestRuns;
    }

    /** For one of so many intervals that must hold together. */
    public Confidence confidence(int comparisons) {
        return new Confidence(fewestRuns, comparisons);
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
