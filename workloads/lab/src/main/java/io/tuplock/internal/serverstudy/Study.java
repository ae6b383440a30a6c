package io.tuplock.internal.serverstudy;

import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.wire.WireClient;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** One published experiment. */
public interface Study {
    /** Who published what, in a sentence. */
    String source();

    /** What the throughput counts, in the plural. */
    String unit();

    List<Case> cases();

    /** What is timed, in a sentence. */
    String workload();

    /** How the JVM and tuplock differ from the C code where it matters here, given the cases that were run. */
    String explanation(List<Group> groups);

    /** The heading for the published figures. */
    String publishedHeading();

    /**
     * One row of the published table.
     *
     * @param load makes the tables, or leaves those of the case before
     * @param arms the first is the baseline
     */
    record Case(String name, int clients, Consumer<WireClient> load, List<Way> arms) {}

    /**
     * One implementation.
     *
     * @param published the publication's figure, as it gave it
     * @param publishedSpeed the same in any unit of which more is faster; not a number if there is none
     */
    record Way(String name, String published, double publishedSpeed, Function<WireClient, Driver> connect) {}

    /** Drives one connection. */
    interface Driver {
        /** Makes one call, and returns how many units of work that was. */
        int call(RandomGenerator random);

        /** A digest of what the server sends for a fixed piece of work. All arms must agree on it. */
        String output();

        /** Anything else that is worth a column, by its heading. */
        default Map<String, Double> figures() {
            return Map.of();
        }
    }
}
