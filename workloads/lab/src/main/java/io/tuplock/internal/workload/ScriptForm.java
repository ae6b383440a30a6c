package io.tuplock.internal.workload;

import java.util.List;
import java.util.Map;

/**
 * A workload as psql and pgbench run it.
 *
 * @param setUp statements, with their variables put in
 * @param options for pgbench, such as {@code --protocol=prepared}
 * @param settings for the clients' sessions
 * @param checks queries that must be true afterwards, in which {@code :transactions} is yet to be put in
 * @param counters queries for counts that the server does not keep by itself, by counter label
 */
public record ScriptForm(
        List<String> setUp,
        List<Weighted> scripts,
        List<String> options,
        Map<String, String> settings,
        List<String> checks,
        Map<String, String> counters) {

    public record Weighted(String name, String text, int weight) {}
}
