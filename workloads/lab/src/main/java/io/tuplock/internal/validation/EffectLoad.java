package io.tuplock.internal.validation;

import io.tuplock.internal.io.Resources;
import io.tuplock.internal.pgbench.Driving;
import io.tuplock.internal.pgbench.Material;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.pgbench.Source;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A load of the kind on which {@link Effect}s were measured: an UPDATE of one of a few rows.
 *
 * @param script autocommit or block
 * @param setup scan or key for an unlogged table, or logged for a logged one with a key
 */
public record EffectLoad(String name, String script, String setup, int rows, int clients, int jobs) {
    public ScriptWorkload workload() {
        return workload(script, Map.of());
    }

    ScriptWorkload workload(String otherScript, Map<String, String> more) {
        Map<String, String> settings = new LinkedHashMap<>(more);
        if (!setup.equals("scan")) {
            settings.put("enable_seqscan", "off");
            settings.put("enable_bitmapscan", "off");
        }
        Source tables = source(setup + ".setup.sql");
        Source sized = new Source(tables.name(), tables.text().replace(":rows", String.valueOf(rows)), 1);
        return ScriptWorkload.of(
                new Material(List.of(source(otherScript + ".sql")), null, List.of(sized), List.of()),
                new Driving(Protocol.PREPARED, Map.of("rows", String.valueOf(rows)), settings, 1, false, 1, false));
    }

    private static Source source(String file) {
        return new Source(file, Resources.text(EffectLoad.class, file), 1);
    }
}
