package io.tuplock.internal.results;

import java.util.List;
import java.util.Locale;

/** The names under which a run of pgbench scripts keeps its own figures: these four for each command, under {@code -r}. */
public enum ScriptFigure {
    RUNS,
    MICROS,
    RETRIES,
    FAILURES;

    /** The errors of each kind, whether they led to a retry or to a failure. */
    public static final String SERIALIZATION_FAILURES = "serialization_failures";

    public static final String DEADLOCKS = "deadlocks";

    /** Such as {@code command_micros mine.sql:3: BEGIN}. */
    public String of(String command) {
        return "command_" + name().toLowerCase(Locale.ROOT) + " " + command;
    }

    /** The commands that a run has figures for, in the scripts' order. */
    public static List<String> commandsOf(Run run) {
        return run.figuresUnder(RUNS.of("")).toList();
    }
}
