package io.tuplock.internal.crosscheck;

import static io.tuplock.internal.tester.IsolationTester.DEFAULT_PATIENCE;

import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.tester.Reply;
import io.tuplock.internal.tester.SpecDatabase;
import io.tuplock.internal.tester.SpecDatabase.Progress;
import io.tuplock.internal.tester.TuplockServer;
import io.tuplock.model.Counter;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes a random schedule by playing it, so that each step goes to a session that is free and suits its transaction.
 *
 * <p>In the play every waiter checks for a deadlock at once, which makes the victim whoever closed the cycle. In the
 * spec only those victims' statements do, and all others wait a day, so that a late timer cannot choose another.
 */
final class ScheduleGenerator {
    private static final String CHECK_AT_ONCE = "SET LOCAL deadlock_timeout = '1ms'; ";
    private static final String NEVER_CHECK = "deadlock_timeout = '1d';";

    private final TuplockServer server;
    private final Dice dice;
    private final boolean headers;
    private final Shape shape;
    private final Statements statements;
    private final @Nullable QueryForms queries;
    private final List<Player> players = new ArrayList<>();
    private final List<Spec.Step> steps = new ArrayList<>();

    /** One session, and what it knows of its own transaction. */
    private static final class Player {
        final int index;
        final SpecDatabase.Connection connection;
        /** The index of the step that it waits for, or -1. */
        int running = -1;

        boolean inBlock;
        boolean failed;
        int savepoints;

        Player(int index, SpecDatabase.Connection connection) {
            this.index = index;
            this.connection = connection;
        }
    }

    private ScheduleGenerator(long seed, boolean headers, TuplockServer server) {
        this.server = server;
        this.dice = new Dice(seed);
        this.headers = headers;
        this.shape = dice.oneOf(Arrays.stream(Shape.values())
                .filter(candidate -> headers || candidate != Shape.WIDE)
                .toList());
        this.statements = new Statements(dice, shape);
        // One schedule in four keeps to one table, where sessions meet most. Hint bits would show every plan.
        this.queries = headers || Math.floorMod(seed, 4) == 2 ? null : new QueryForms(dice);
    }

    /**
     * Plays a schedule on a fresh server, and returns it.
     *
     * @param headers whether it also vacuums, fills pages and looks at tuple headers
     */
    static Spec generate(long seed, boolean headers, TuplockServer server) {
        return new ScheduleGenerator(seed, headers, server).play();
    }

    static boolean checksForDeadlock(String sql) {
        return sql.startsWith(CHECK_AT_ONCE);
    }

    private Spec play() {
        List<String> setup =
                new ArrayList<>(List.of("DROP TABLE IF EXISTS c, t, u;", shape.create(headers), statements.load()));
        if (queries != null) {
            setup.add(QueryForms.SETUP);
        }
        if (headers) {
            setup.add(0, "CREATE EXTENSION IF NOT EXISTS pageinspect;");
        }
        SpecDatabase.Connection control = server.connectControl();
        setup.forEach(sql -> prepare(control, sql));
        for (int count = dice.between(2, 4); players.size() < count; ) {
            Player player = new Player(players.size(), server.connectSession(sessionName(players.size())));
            prepare(player.connection, "SET deadlock_timeout = '1ms'");
            players.add(player);
        }
        for (int length = dice.between(12, 40); steps.size() < length && !free().isEmpty(); ) {
            Player player = dice.oneOf(free());
            send(player, choose(player));
        }
        endAll();
        return spec(setup);
    }

    private static void prepare(SpecDatabase.Connection connection, String sql) {
        connection.send(sql);
        connection.await(DEFAULT_PATIENCE);
        for (Reply reply : connection.takeReplies()) {
            if (reply instanceof Reply.Failure failure) {
                throw new IllegalStateException(sql + " failed: " + failure.message());
            }
        }
    }

    private String choose(Player player) {
        if (player.failed) {
            return player.savepoints > 0 && dice.percent(75) ? rollbackTo(player) : end(player);
        } else if (headers && dice.percent(15)) {
            return player.inBlock || !mayVacuum() || dice.percent(70) ? showPage() : "VACUUM (TRUNCATE false) t;";
        } else if (!player.inBlock) {
            return dice.percent(80) ? begin(player) : statement();
        }
        // A commit is most telling when somebody waits for it.
        if (dice.percent(free().size() < players.size() ? 30 : 8)) {
            return end(player);
        } else if (dice.percent(10)) {
            return "SAVEPOINT p" + ++player.savepoints + ";";
        } else if (player.savepoints > 0 && dice.percent(22)) {
            return dice.percent(70) ? rollbackTo(player) : "RELEASE p" + player.savepoints-- + ";";
        }
        // Another known difference: in PostgreSQL a statement that waits for a table lock holds back pruning.
        return dice.percent(2) && shape != Shape.WIDE ? statements.lockTable() : statement();
    }

    /**
     * Stays clear of three known differences. In PostgreSQL sessions forget their target page after a vacuum, an ON
     * CONFLICT that waits keeps its page pinned, and open transactions keep other multixacts from being frozen.
     */
    private boolean mayVacuum() {
        boolean quiet = players.stream().noneMatch(player -> player.inBlock || player.running >= 0);
        boolean upsertWaits = players.stream()
                .anyMatch(player ->
                        player.running >= 0 && steps.get(player.running).sql().contains("ON CONFLICT"));
        return shape != Shape.WIDE
                && !upsertWaits
                && (quiet || server.engine().counters().get(Counter.MULTIXACTS_CREATED) == 0);
    }

    private String statement() {
        return queries != null && dice.percent(50) ? queries.next() : statements.next();
    }

    private String begin(Player player) {
        player.inBlock = true;
        return dice.percent(75) ? "BEGIN;" : "BEGIN ISOLATION LEVEL REPEATABLE READ;";
    }

    private String end(Player player) {
        player.inBlock = false;
        player.failed = false;
        player.savepoints = 0;
        return dice.percent(75) ? "COMMIT;" : "ROLLBACK;";
    }

    private String rollbackTo(Player player) {
        player.failed = false;
        player.savepoints = dice.between(1, player.savepoints);
        return "ROLLBACK TO p" + player.savepoints + ";";
    }

    private String showPage() {
        return "SELECT lp, lp_flags, t_ctid, t_infomask, t_infomask2 FROM heap_page_items(get_raw_page('" + shape.heap()
                + "', 0));";
    }

    private void endAll() {
        for (List<Player> open = freeInBlock(); !open.isEmpty(); open = freeInBlock()) {
            Player player = dice.oneOf(open);
            send(player, end(player));
        }
        if (headers) {
            send(players.get(0), showPage());
        }
        // Every session needs a step, and this one shows the order of the heap too.
        for (Player player : free()) {
            if (player.index == 0 || stepsOf(player).isEmpty()) {
                send(player, "SELECT id, v FROM t;");
            }
        }
    }

    private void send(Player player, String sql) {
        player.running = steps.size();
        steps.add(new Spec.Step(sessionName(player.index) + "_" + (steps.size() + 1), player.index, sql));
        player.connection.send(sql);
        collect(player);
        players.forEach(this::collect);
    }

    private void collect(Player player) {
        if (player.running < 0 || player.connection.awaitUnlessBlocked(DEFAULT_PATIENCE) != Progress.DONE) {
            return;
        }
        for (Reply reply : player.connection.takeReplies()) {
            if (reply instanceof Reply.Failure failure) {
                player.failed = player.inBlock;
                if (failure.sqlState().equals(SqlState.DEADLOCK_DETECTED)) {
                    Spec.Step victim = steps.get(player.running);
                    String sql = CHECK_AT_ONCE + victim.sql() + " SET LOCAL " + NEVER_CHECK;
                    steps.set(player.running, new Spec.Step(victim.name(), victim.session(), sql));
                }
            }
        }
        player.running = -1;
    }

    private List<Player> free() {
        return players.stream().filter(player -> player.running < 0).toList();
    }

    private List<Player> freeInBlock() {
        return free().stream().filter(player -> player.inBlock).toList();
    }

    private List<Spec.Step> stepsOf(Player player) {
        return steps.stream().filter(step -> step.session() == player.index).toList();
    }

    private Spec spec(List<String> setup) {
        // Hint bits depend on the plan, which a vacuum's statistics would change.
        String plans = headers ? " SET enable_seqscan = off; SET enable_bitmapscan = off;" : "";
        String settings = "SET " + NEVER_CHECK + " SET synchronous_commit = off;" + plans;
        List<Spec.Session> sessions = players.stream()
                .map(player -> new Spec.Session(
                        sessionName(player.index), Optional.of(settings), stepsOf(player), Optional.empty()))
                .toList();
        return new Spec(
                setup, Optional.of("DROP TABLE IF EXISTS c, t, u;"), sessions, List.of(Spec.Permutation.of(steps)));
    }

    private static String sessionName(int index) {
        return "s" + (index + 1);
    }
}
