package io.tuplock.internal.pgbench;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.model.TuplockException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How clients run their scripts.
 *
 * @param variables what {@code -D} and {@code -s} define
 * @param settings what {@code --set} gives every client's session
 * @param maxTries 0 for no limit
 */
public record Driving(
        Protocol protocol,
        Map<String, String> variables,
        Map<String, String> settings,
        int maxTries,
        boolean timesCommands)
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
        scope.set("random_seed", Value.of(runSeed));
        scope.set("scale", Value.of(1));
        variables.forEach(scope::setText);
        return scope;
    }

    /** The same as options of pgbench's, but for the settings. */
    List<String> pgbenchOptions() {
        List<String> options = new ArrayList<>();
        options.add("--protocol=" + protocol.label());
        options.add("--max-tries=" + (maxTries == 0 ? Integer.MAX_VALUE : maxTries));
        variables.forEach((name, value) ->
                options.add(name.equals("scale") ? "--scale=" + value : "--define=" + name + "=" + value));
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
