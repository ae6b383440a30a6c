package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The scenarios that {@code verify} searches by default, smallest first. Each line below is one session. */
public final class BuiltInScenarios {
    private static final String UPDATE = "begin, update 1, commit";
    private static final String HOLDS_UPDATE = "begin, update 1 | commit";
    private static final List<String> LOCKS = List.of("for-key-share", "for-share", "for-no-key-update", "for-update");

    private BuiltInScenarios() {}

    public static List<Scenario> all() {
        List<Scenario> all = new ArrayList<>(writes());
        all.addAll(locks());
        all.addAll(savepointsAndKeys());
        all.addAll(repeats());
        all.addAll(pruning());
        all.addAll(interruptions());
        all.addAll(SqlScenarios.ALL);
        all.addAll(threeSessions());
        all.add(scenario(
                "five-sessions",
                Layout.CROWDED,
                "begin, update 1, update 2, commit",
                "begin, for-key-share 1, update 2, delete 1, rollback",
                "begin, savepoint, update 1, rollback-to, for-share all, commit",
                "update all, vacuum, update 1",
                "begin-repeatable-read, read all, update 2, read all, commit"));
        return all;
    }

    public static Scenario named(String name) {
        return all().stream()
                .filter(scenario -> scenario.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("unknown scenario '" + name + "': choose from "
                        + String.join(", ", all().stream().map(Scenario::name).toList())));
    }

    /** Whether it is SQL that a user may go on to run on PostgreSQL. */
    public static boolean isUsersSql(Scenario scenario) {
        return scenario.language() != Scenario.Language.ACTIONS
                && SqlScenarios.ALL.stream().noneMatch(each -> each.spec().equals(scenario.spec()));
    }

    private static List<Scenario> writes() {
        return List.of(
                scenario("update-update", Layout.SCANNED, UPDATE, UPDATE),
                scenario("update-rollback", Layout.KEYED, "begin, update 1, rollback", UPDATE),
                scenario("update-read", Layout.KEYED, "update 1", "read 1"),
                scenario("update-delete", Layout.KEYED, UPDATE, "begin, delete 1, commit"),
                scenario("delete-delete", Layout.SCANNED, "begin, delete 1, commit", "delete 1"),
                scenario("update-then-delete", Layout.KEYED, "begin, update 1, delete 1, commit", "update 1"),
                scenario("failed-recheck", Layout.KEYED, UPDATE, "begin, update 1 if-unchanged, commit"),
                scenario("delete-returning", Layout.SCANNED, UPDATE, "delete all if-unchanged"),
                scenario("one-of-two-rows", Layout.SCANNED, UPDATE, "update all"),
                scenario("both-rows", Layout.SCANNED, "begin, update all | commit", "update all"),
                scenario("chain", Layout.KEYED, "begin, update 1 | commit, update 1", "update 1"),
                scenario(
                        "chain-delete",
                        Layout.KEYED,
                        "begin, update 1 | commit, begin, update 1, rollback",
                        "delete 1"),
                scenario(
                        "repeatable-read",
                        Layout.KEYED,
                        "update all",
                        "begin-repeatable-read, read 2, update 1, read 2, commit"),
                scenario(
                        "deadlock",
                        Layout.KEYED,
                        "begin, update 1 | update 2, commit",
                        "begin, update 2, update 1, commit"));
    }

    private static List<Scenario> locks() {
        List<Scenario> locks = new ArrayList<>();
        for (String lock : LOCKS) {
            String locker = "begin, " + lock + " 1, commit";
            locks.add(scenario(lock + "-update", Layout.KEYED, locker, UPDATE));
            locks.add(scenario(lock + "-delete", Layout.KEYED, locker, "delete 1"));
        }
        locks.addAll(List.of(
                scenario(
                        "lock-twice",
                        Layout.KEYED,
                        "begin, for-update 1 | commit, begin, for-update 1, commit",
                        UPDATE),
                scenario(
                        "lock-chain",
                        Layout.KEYED,
                        "begin, update 1 | commit, update 1",
                        "begin, for-update 1, commit"),
                scenario("lock-recheck", Layout.KEYED, UPDATE, "for-share 1 if-unchanged"),
                scenario(
                        "share-upgrade",
                        Layout.KEYED,
                        "begin, for-share 1 | update 1, commit",
                        "begin, for-share 1, update 1, commit"),
                scenario("nowait", Layout.KEYED, "begin, update 1 | commit, update 1", "for-no-key-update 1 nowait"),
                scenario("skip-locked", Layout.SCANNED, UPDATE, "for-update all skip-locked")));
        return locks;
    }

    private static List<Scenario> savepointsAndKeys() {
        return List.of(
                scenario(
                        "savepoint-rollback",
                        Layout.KEYED,
                        "begin, for-share 1, savepoint | update 1, rollback-to, commit",
                        "update 1"),
                scenario("savepoint-release", Layout.KEYED, "begin, savepoint | update 1, release, commit", "update 1"),
                scenario("key-change", Layout.KEYED, "begin, rekey 1, commit", "update 1"),
                scenario("key-change-key-share", Layout.KEYED, "rekey 1", "begin, for-key-share 1, commit"),
                scenario(
                        "key-share-carried-over",
                        Layout.KEYED,
                        "begin, for-key-share 1, commit",
                        "update 1, delete 1"));
    }

    /** Whatever a variant remembers of a request must not outlast the savepoint or the transaction that made it. */
    private static List<Scenario> repeats() {
        return Stream.concat(LOCKS.stream(), Stream.of("update", "delete"))
                .map(verb -> scenario(
                        verb + "-again",
                        Layout.KEYED,
                        HOLDS_UPDATE,
                        "begin; savepoint | X, rollback-to, X, rollback; begin; X, commit".replace("X", verb + " 1")))
                .toList();
    }

    private static List<Scenario> pruning() {
        return List.of(
                scenario(
                        "new-page",
                        Layout.CROWDED,
                        "begin, update 2 | update 1, commit",
                        "begin, for-key-share 1, commit"),
                scenario(
                        "prune-mid-chain",
                        Layout.CROWDED,
                        "begin, update 1, commit, begin, update 1 | commit, read 1",
                        "update 1"),
                scenario(
                        "vacuum-mid-chain",
                        Layout.KEYED,
                        "begin, update 1, commit, begin, update 1 | commit, vacuum",
                        "update 1"),
                scenario("vacuum-under-pin", Layout.SCANNED, "update 1 | vacuum", "update all"),
                // The waiter's version is the newest on its page, which is the one that a prune would move.
                scenario(
                        "vacuum-under-waiter",
                        Layout.KEYED,
                        "begin, update 1, commit, begin, for-update 1 | commit, vacuum",
                        "update 1"),
                scenario(
                        "line-reuse",
                        Layout.KEYED,
                        "begin, for-key-share 1, savepoint, update 1 | rollback-to, commit",
                        "vacuum, update 2, delete 2, for-key-share 1"),
                scenario("line-reuse-by-insert", Layout.KEYED, "delete 1 | vacuum, insert 3", "update 1, read all"));
    }

    private static List<Scenario> threeSessions() {
        return List.of(
                scenario("three-updates", Layout.KEYED, "update 1", "update 1", "update 1"),
                scenario("two-waiters-commit", Layout.SCANNED, HOLDS_UPDATE, "update 1", "update 1"),
                scenario("two-waiters-rollback", Layout.KEYED, "begin, update 1 | rollback", "update 1", "delete 1"),
                scenario("waiter-and-locker", Layout.KEYED, HOLDS_UPDATE, "update 1 if-unchanged", "for-update 1"),
                scenario("two-sharers", Layout.KEYED, "begin, for-share 1 | commit", "for-share 1", "update 1"),
                scenario("key-share-in-chain", Layout.KEYED, HOLDS_UPDATE, "begin, for-key-share 1, commit", "rekey 1"),
                scenario(
                        "sharer-jumps-queue",
                        Layout.KEYED,
                        HOLDS_UPDATE,
                        "begin, for-key-share 1 | update 1, commit",
                        "delete 1"),
                scenario(
                        "savepoint-waiters",
                        Layout.KEYED,
                        "begin, savepoint, update 1 | rollback-to, commit",
                        "update 1",
                        "for-no-key-update 1"),
                scenario("prune-between-waiters", Layout.CROWDED, HOLDS_UPDATE, "update 1", "read 1, update 2"),
                scenario(
                        "vacuum-and-waiter",
                        Layout.SCANNED,
                        "begin, update 1 | rollback",
                        "update 1",
                        "vacuum, insert 3"));
    }

    private static List<Scenario> interruptions() {
        String waiter = "begin, savepoint | update 1, rollback-to, for-update 1, commit";
        return List.of(
                scenario("lock-timeout", Layout.KEYED, HOLDS_UPDATE, "lock-timeout, " + waiter),
                scenario("cancel", Layout.KEYED, "begin, update 1 | cancel 2, commit", waiter));
    }

    private static String suffix(int step) {
        return step < 26 ? Character.toString('a' + step) : "_" + (step + 1);
    }

    /** What stands before a bar in a session is done before the search begins. Semicolons join actions into one step. */
    static Scenario scenario(String name, Layout layout, String... scripts) {
        List<Spec.Session> sessions = new ArrayList<>();
        for (String script : scripts) {
            String session = "s" + (sessions.size() + 1);
            int bar = script.indexOf('|');
            List<Spec.Step> steps = new ArrayList<>();
            for (String action : script.substring(bar + 1).split(",", -1)) {
                steps.add(new Spec.Step(
                        session + suffix(steps.size()),
                        sessions.size(),
                        action.strip().replace(';', ',')));
            }
            Optional<String> setup = bar < 0
                    ? Optional.empty()
                    : Optional.of(script.substring(0, bar).strip().replace(';', ','));
            sessions.add(new Spec.Session(session, setup, steps, Optional.empty()));
        }
        return new Scenario(
                name,
                Scenario.Language.ACTIONS,
                new Spec(List.of(layout.toString()), Optional.empty(), sessions, List.of()));
    }
}
