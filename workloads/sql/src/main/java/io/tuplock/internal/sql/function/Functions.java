package io.tuplock.internal.sql.function;

import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions and views of one database. Add yours before any session connects. */
public final class Functions {
    private final Map<String, List<Overload>> byName = new HashMap<>();

    public Functions() {
        TextFunctions.addTo(this);
        Formats.addTo(this);
        Patterns.addTo(this);
        NumberFunctions.addTo(this);
        TimeFunctions.addTo(this);
        ArrayFunctions.addTo(this);
        JsonFunctions.addTo(this);
        SessionFunctions.addTo(this);
        ObjectFunctions.addTo(this);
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
        add(function.name(), new Overload(List.of(), List.of(), function instanceof TableFunction, types -> function));
    }

    /** Adds a function, or under its symbol an operator, that is made for the types of each call's arguments. */
    void addGeneric(String name, Function<List<SqlType>, @Nullable Signature> instance) {
        add(name, new Overload(List.of(), List.of(), false, instance));
    }

    void add(String name, Overload overload) {
        byName.computeIfAbsent(name, any -> new ArrayList<>()).add(overload);
    }

    /** The overloads of a name, oldest first, which is how they are preferred if they fit equally. */
    public List<Overload> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    public Optional<TableFunction> view(String name) {
        return named(name).stream()
                .map(overload -> overload.instance().apply(List.of()))
                .flatMap(function -> function instanceof TableFunction view
                                && view.parameters().isEmpty()
                        ? Stream.of(view)
                        : Stream.empty())
                .findFirst();
    }
}
