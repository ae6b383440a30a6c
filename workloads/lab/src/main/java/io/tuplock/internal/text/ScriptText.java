package io.tuplock.internal.text;

import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.results.ScriptFigure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** What pgbench's own summary tells: how transactions ended, and under {@code -r} what each command took. */
public final class ScriptText {
    private static final int LONGEST_COMMAND = 64;

    private ScriptText() {}

    /** None unless the workload was made of scripts, or had a latency limit. */
    public static List<TextTable> tables(Group group) {
        List<Run> firsts =
                group.results().stream().map(result -> result.runs().get(0)).toList();
        boolean ofScripts = firsts.stream().allMatch(run -> run.figures().containsKey(ScriptFigure.DEADLOCKS));
        boolean limited = firsts.stream().anyMatch(run -> run.figures().containsKey(Run.LATE));
        if (!ofScripts && !limited) {
            return List.of();
        }
        List<TextTable> tables = new ArrayList<>(List.of(outcomes(group, ofScripts, limited)));
        List<String> commands = firsts.stream()
                .flatMap(run -> ScriptFigure.commandsOf(run).stream())
                .distinct()
                .toList();
        if (!commands.isEmpty()) {
            tables.add(latencies(group, commands));
            errors(group, commands, ScriptFigure.RETRIES, "Retries per command", tables);
            errors(group, commands, ScriptFigure.FAILURES, "Failures per command", tables);
        }
        return tables;
    }

    private static TextTable outcomes(Group group, boolean ofScripts, boolean limited) {
        TextTable table = table(group, "Transactions, over all runs");
        count(table, group, "succeeded", run -> (double) run.transactions());
        if (limited) {
            count(table, group, "of those, late", figure(Run.LATE));
            count(table, group, "skipped", figure(Run.SKIPPED));
        }
        count(table, group, "failed", run -> (double) run.failed());
        count(table, group, "retries", run -> (double) run.retries());
        if (ofScripts) {
            count(table, group, "serialization failures met", figure(ScriptFigure.SERIALIZATION_FAILURES));
            count(table, group, "deadlocks met", figure(ScriptFigure.DEADLOCKS));
        }
        return table;
    }

    private static TextTable latencies(Group group, List<String> commands) {
        TextTable table = table(group, "Latency per command, us");
        for (String command : commands) {
            row(
                    table,
                    group,
                    command,
                    result -> Figures.brief(total(result, figure(ScriptFigure.MICROS.of(command)))
                            / total(result, figure(ScriptFigure.RUNS.of(command)))));
        }
        return table;
    }

    private static void errors(
            Group group, List<String> commands, ScriptFigure kind, String title, List<TextTable> tables) {
        List<String> troubled = commands.stream()
                .filter(command ->
                        group.results().stream().anyMatch(result -> total(result, figure(kind.of(command))) > 0))
                .toList();
        if (!troubled.isEmpty()) {
            TextTable table = table(group, title);
            troubled.forEach(command -> count(table, group, command, figure(kind.of(command))));
            tables.add(table);
        }
    }

    private static TextTable table(Group group, String title) {
        return new TextTable(
                Stream.concat(Stream.of("<" + title), group.names().stream()).toList());
    }

    private static void count(TextTable table, Group group, String name, ToDoubleFunction<Run> figure) {
        row(table, group, name, result -> Figures.whole(total(result, figure)));
    }

    private static void row(TextTable table, Group group, String name, Function<Result, String> cell) {
        boolean fits = name.codePointCount(0, name.length()) <= LONGEST_COMMAND;
        String label = fits ? name : name.substring(0, name.offsetByCodePoints(0, LONGEST_COMMAND - 3)) + "...";
        table.row(
                Stream.concat(Stream.of("  " + label), group.results().stream().map(cell))
                        .toList());
    }

    private static ToDoubleFunction<Run> figure(String name) {
        return run -> run.figure(name);
    }

    private static double total(Result result, ToDoubleFunction<Run> figure) {
        return result.runs().stream().mapToDouble(figure).sum();
    }
}
