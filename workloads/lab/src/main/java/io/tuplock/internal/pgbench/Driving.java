package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.TuplockException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How clients run their scripts.
 *
 * @param variables what {@code -D} and {@code -s} define
 * @param settings what {@code --set} gives every client's session
 * @param maxTries 0 for no limit
 * @param randomSeed what {@code --random-seed} gave, which is the same in every run
 * @param countsBranches whether the clients' scale is the number of rows in pgbench_branches
 */
public record Driving(
        Protocol protocol,
        Map<String, String> variables,
        Map<String, String> settings,
        int maxTries,
        boolean timesCommands,
        long randomSeed,
        boolean countsBranches)
        implements Serializable {

    public Driving {
        for (String name : variables.keySet()) {
            if (!Variables.NAME.matcher(name).matches()) {
                throw new BadInputException("-D " + name + ": invalid variable name");
            }
        }
    }

    /** pgbench's automatic variables, and then the user's. All clients of a run get the same {@code runSeed}. */
    Variables newScope(int clientId, long runSeed, Proc proc) {
        return newScope(clientId, runSeed, proc.random().nextLong());
    }

    Variables newScope(int clientId, long runSeed, long clientSeed) {
        Variables scope = new Variables(clientSeed);
        scope.set("client_id", Value.of(clientId));
        scope.set("default_seed", Value.of(runSeed));
        scope.set("random_seed", Value.of(randomSeed));
        scope.set("scale", Value.of(1));
        variables.forEach(scope::setText);
        return scope;
    }

    Driving atScale(long scale) {
        Map<String, String> all = new LinkedHashMap<>(variables);
        all.put("scale", String.valueOf(scale));
        return new Driving(protocol, all, settings, maxTries, timesCommands, randomSeed, false);
    }

    /** The same as options of pgbench's, but for the settings. */
    List<String> pgbenchOptions() {
        List<String> options = new ArrayList<>();
        options.add("--protocol=" + protocol.label());
        options.add("--max-tries=" + (maxTries == 0 ? Integer.MAX_VALUE : maxTries));
        options.add("--define=random_seed=" + randomSeed);
        Map<String, String> defined = new LinkedHashMap<>(variables);
        if (countsBranches) {
            // pgbench counts them only if it is given a built-in script, though that need never run.
            options.add("--builtin=select-only@0");
            defined.remove("scale");
        }
        defined.forEach((name, value) -> options.add("--define=" + name + "=" + value));
        return options;
    }

    void configure(SqlSession session) {
        settings.forEach((name, value) -> {
            try {
                session.configure(name, value);
            } catch (TuplockException e) {
                throw new BadInputException("--set " + name + "=" + value + ": " + e.getMessage(), e);
            }
        });
    }
}
