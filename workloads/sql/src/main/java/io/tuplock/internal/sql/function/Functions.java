package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The functions and views of one database. Add yours before any session connects. */
public final class Functions {
    private final Map<String, List<Signature>> byName = new HashMap<>();

    public Functions() {
        TextFunctions.addTo(this);
        NumberFunctions.addTo(this);
        SessionFunctions.addTo(this);
        InspectionFunctions.addTo(this);
        LockViews.addTo(this);
    }

    /** Has a call refused as unsupported, where it would otherwise be taken for a mistake. */
    void leaveOut(String name, SqlType... parameters) {
        register(new Signature.LeftOut(name, List.of(parameters)));
    }

    public void add(SqlFunction function) {
        register(function);
    }

    public void add(TableFunction function) {
        register(function);
    }

    private void register(Signature function) {
        byName.computeIfAbsent(function.name(), name -> new ArrayList<>()).add(function);
    }

    public boolean has(String name) {
        return byName.containsKey(name);
    }

    public boolean givesRows(String name) {
        return byName.getOrDefault(name, List.of()).stream().anyMatch(TableFunction.class::isInstance);
    }

    public Optional<TableFunction> view(String name) {
        return resolve(name, List.of()).filter(TableFunction.class::isInstance).map(TableFunction.class::cast);
    }

    /** Finds the overload that takes the most arguments as they are; among equals, the one that was added first. */
    public Optional<Signature> resolve(String name, List<SqlType> arguments) {
        Signature best = null;
        int bestScore = -1;
        for (Signature candidate : byName.getOrDefault(name, List.of())) {
            int score = score(candidate.parameters(), arguments);
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
        }
        return Optional.ofNullable(best);
    }

    private static int score(List<SqlType> parameters, List<SqlType> arguments) {
        if (parameters.size() != arguments.size()) {
            return -1;
        }
        int exact = 0;
        for (int i = 0; i < parameters.size(); i++) {
            SqlType from = arguments.get(i);
            SqlType to = parameters.get(i);
            boolean relationName = from.id().isString() && to.is(SqlType.REGCLASS);
            if (!relationName && Casts.find(from, to, Casts.Context.IMPLICIT) == null) {
                return -1;
            }
            exact += from.is(to) ? 1 : 0;
        }
        return exact;
    }
}
