package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.model.Counter;
import io.tuplock.model.Isolation;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays the scenarios that were counted on patched PostgreSQL servers through the library, and compares. */
class VariantCountsTest {
    private static final Path FOLDER = Path.of(System.getProperty("tuplock.root"), "conformance", "variant-counts");
    private static final String RACE = "two-waiters-commit";
    private static final List<List<String>> COUNTS = TextFiles.read(FOLDER.resolve("counts.csv"))
            .lines()
            .map(line -> Arrays.asList(line.split(",", -1)))
            .toList();

    @ParameterizedTest
    @ValueSource(strings = {"master", "no-refetch", "lock-in-update", "combined"})
    void countsAndResultsAreThoseOfPostgres(String variant) throws IOException {
        List<String> scenarios = COUNTS.stream()
                .filter(row -> row.get(2).equals(variant))
                .map(row -> row.get(0))
                .distinct()
                .toList();
        assertThat(scenarios).hasSize(24);
        for (String scenario : scenarios) {
            compare(scenario, variant);
        }
    }

    private static void compare(String scenario, String variant) throws IOException {
        try (Story story = Story.scanned(variant, 3)) {
            Player player = new Player(story);
            player.play(Files.readString(FOLDER.resolve(scenario + ".spec")));

            String output = Files.readString(FOLDER.resolve(scenario + ".out"));
            assertThat(player.seen)
                    .as(scenario)
                    .containsExactlyInAnyOrderElementsOf(matches("(?m)^( *\\d+\\| *\\d+|ERROR: .*)$", output)
                            .map(line -> line.group().replaceAll("^ +|(?<=\\|) +", ""))
                            .toList());
            List<String> header = COUNTS.get(0);
            COUNTS.stream()
                    .filter(row -> row.get(0).equals(scenario) && row.get(2).equals(variant) && !scenario.equals(RACE))
                    .forEach(row -> {
                        Map<String, Long> expected = new LinkedHashMap<>();
                        for (int column = 3; column < header.size(); column++) {
                            expected.put(header.get(column), Long.valueOf(row.get(column)));
                        }
                        assertThat(player.sessions.get(row.get(1)).counters().asMap())
                                .as(scenario + ", " + row.get(1))
                                .containsAllEntriesOf(expected);
                    });
        }
    }

    @EveryVariant
    void onlyTheEagerVariantMakesASlotWithoutAConflict(String variant) {
        try (Story story = Story.scanned(variant, 3)) {
            Session session = story.session("alice");
            session.execute(story.add, 1, 1);
            session.execute(story.tellers.update((old, row, args) -> row.setInt(BALANCE, 7)));
            session.execute(story.tellers.delete());

            assertThat(session.counters().get(Counter.EPQ_SLOT_CREATE)).isEqualTo(variant.equals("eager-slot") ? 3 : 0);
        }
    }

    private static Stream<MatchResult> matches(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results();
    }

    /** Knows just the statements that these scenarios use. */
    private static final class Player {
        private static final Pattern DML = Pattern.compile(
                "(SELECT|UPDATE|DELETE) .*?(?:\\+ (\\d+))?(?: WHERE tid (<?=) (\\d+)( AND tbalance = 0)?)?"
                        + "(?: ORDER BY tid| FOR (UPDATE|SHARE|KEY SHARE)( NOWAIT)?|( RETURNING .*))?");

        final Map<String, Session> sessions = new LinkedHashMap<>();
        final List<String> seen = new ArrayList<>();
        private final Story story;

        Player(Story story) {
            this.story = story;
        }

        void play(String spec) {
            Map<String, Session> sessionOfStep = new LinkedHashMap<>();
            Map<String, String> sqlOfStep = new LinkedHashMap<>();
            Session current = null;
            for (MatchResult item : matches("(?m)^session (\\w+)|^step (\\w+)\\s*\\{ (.*); }", spec)
                    .toList()) {
                if (item.group(1) != null) {
                    current = sessions.computeIfAbsent(item.group(1), story::session);
                } else {
                    sessionOfStep.put(item.group(2), current);
                    sqlOfStep.put(item.group(2), item.group(3));
                }
            }
            List<Step<List<String>>> steps = new ArrayList<>();
            String permutation = spec.substring(spec.lastIndexOf("permutation ") + "permutation ".length());
            for (MatchResult name : matches("(?<![(\\w])\\w+", permutation).toList()) {
                Session session = sessionOfStep.get(name.group());
                steps.add(Story.start(session, () -> run(session, sqlOfStep.get(name.group()))));
                story.runtime().runReady();
            }
            steps.forEach(step -> seen.addAll(step.completes()));
        }

        private List<String> run(Session session, String sql) {
            List<String> rows = new ArrayList<>();
            try {
                switch (sql) {
                    case "BEGIN" -> session.begin();
                    case "BEGIN ISOLATION LEVEL REPEATABLE READ" -> session.begin(Isolation.REPEATABLE_READ);
                    case "COMMIT" -> session.commit();
                    case "ROLLBACK" -> session.rollback();
                    default -> runDml(session, sql, rows);
                }
            } catch (TuplockException e) {
                rows.add("ERROR:  " + e.getMessage());
            }
            return rows;
        }

        private void runDml(Session session, String sql, List<String> rows) {
            Matcher dml = DML.matcher(sql);
            assertThat(dml.matches()).as(sql).isTrue();
            Statement statement = switch (dml.group(1)) {
                case "SELECT" -> story.tellers.select();
                case "DELETE" -> story.tellers.delete();
                default ->
                    story.tellers.update((old, row, args) ->
                            row.setInt(BALANCE, old.getInt(BALANCE) + Integer.parseInt(dml.group(2))));
            };
            if (dml.group(3) != null) {
                int tid = Integer.parseInt(dml.group(4));
                statement = statement
                        .where((row, args) ->
                                dml.group(3).equals("=") ? row.getInt(TID) == tid : row.getInt(TID) <= tid)
                        .where((row, args) -> dml.group(5) == null || row.getInt(BALANCE) == 0);
            }
            if (dml.group(6) != null) {
                String mode = dml.group(6).replace("UPDATE", "EXCLUSIVE").replace(' ', '_');
                statement = statement.lock(
                        RowLockMode.valueOf(mode.toUpperCase(Locale.ROOT)),
                        dml.group(7) == null ? WaitPolicy.WAIT : WaitPolicy.NOWAIT);
            }
            if (dml.group(1).equals("SELECT") || dml.group(8) != null) {
                session.query(statement, row -> rows.add(row.getInt(TID) + "|" + row.getInt(BALANCE)));
            } else {
                session.execute(statement);
            }
        }
    }
}
