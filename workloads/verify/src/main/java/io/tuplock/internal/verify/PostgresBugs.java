package io.tuplock.internal.verify;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.scenario.Spelling;
import io.tuplock.internal.table.PostgresBug;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The catalogue of PostgreSQL's bugs, by name. */
public final class PostgresBugs {
    private PostgresBugs() {}

    public static List<PostgresBug> inPostgres18() {
        return Arrays.stream(PostgresBug.values())
                .filter(PostgresBug::isInPostgres18)
                .toList();
    }

    /** Whether a fault that was found under master with some bugs goes away, in the same schedule, without them. */
    public static boolean areTheCause(Finding found) {
        Scenario sound = found.scenario().with(found.scenario().premises().withBugs(Set.of()));
        return JobRunner.replay(sound, Searcher.MASTER, found.schedule(), Execution.Observer.NONE)
                .fault()
                .isEmpty();
    }

    public static Set<PostgresBug> named(Collection<String> names) {
        Set<PostgresBug> bugs = EnumSet.noneOf(PostgresBug.class);
        for (String name : names) {
            bugs.add(Spelling.find(PostgresBug.values(), name)
                    .orElseThrow(() -> new BadInputException(
                            "unknown bug '" + name + "': choose from " + names(List.of(PostgresBug.values())))));
        }
        return bugs;
    }

    public static String names(Collection<PostgresBug> bugs) {
        return bugs.stream().sorted().map(Spelling::of).collect(Collectors.joining(", "));
    }
}
