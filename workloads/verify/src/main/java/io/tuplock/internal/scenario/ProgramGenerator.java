package io.tuplock.internal.scenario;

import io.tuplock.internal.explore.ExploreRuntime;
import io.tuplock.internal.scenario.Layout.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Makes scenarios that nobody wrote. Uniformly random actions would almost never build a long chain, so each program
 * has a shape, a size, and only a few kinds of action, all drawn at random.
 */
public final class ProgramGenerator {
    /** A program as {@link BuiltInScenarios#scenario} takes it: a list of steps for each session. */
    public static final class Program {
        private final Layout layout;
        private final List<List<String>> sessions;

        private Program(Layout layout, List<List<String>> sessions) {
            this.layout = layout;
            this.sessions = sessions;
        }

        public Scenario scenario(String name) {
            Scenario actions = BuiltInScenarios.scenario(
                    name,
                    layout,
                    sessions.stream().map(steps -> String.join(", ", steps)).toArray(String[]::new));
            return layout.kind() == Kind.PARTITIONED
                    ? new Scenario(name, Scenario.Language.SQL, actions.inSql())
                    : actions;
        }
    }

    private static final List<String> LOCKS =
            List.of("for-key-share", "for-key-share", "for-share", "for-no-key-update", "for-update");
    /** Every request. A transaction can go on to ask for the same row after all but the last two. */
    private static final List<String> REQUESTS =
            List.of("for-key-share", "for-share", "for-no-key-update", "for-update", "update", "delete", "rekey");

    /** How the first transaction of a small program begins, up to its second request. A # stands for the row. */
    private static final List<String> OPENINGS = Stream.concat(
                    REQUESTS.stream().limit(REQUESTS.size() - 2L).map(request -> request + " # | "),
                    Stream.of("update", "delete", "rekey").map(write -> "savepoint; " + write + " # | rollback-to; "))
            .toList();

    /** How many programs {@link #small} has. */
    public static final int SMALL_PROGRAMS = OPENINGS.size() * REQUESTS.size() * REQUESTS.size();

    private static final List<Kind> KINDS =
            List.of(Kind.SCANNED, Kind.SCANNED, Kind.KEYED, Kind.KEYED, Kind.KEYED, Kind.CROWDED, Kind.CROWDED);
    private static final int ONE_IN_SQL = 10;
    /** Steps that do nothing, so that the waiter is all but sure to begin before the holder ends. */
    private static final int HEAD_START = 40;

    private static final int MOST_STEPS = 60;
    private static final int MOST_REPEATED_WAITS = 300;

    private final SplittableRandom random;
    private Layout layout = Layout.KEYED;
    private int hot = 1;
    private int inserted;

    public ProgramGenerator(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Most are small, as most faults need little; one in eight has a size from 5 to 20, and one in sixty up to 70. */
    public Program next() {
        int size = oneIn(60) ? random.nextInt(20, 71) : oneIn(8) ? random.nextInt(5, 21) : random.nextInt(1, 5);
        Kind kind = oneIn(ONE_IN_SQL) && size <= 20 ? Kind.PARTITIONED : pick(KINDS);
        return switch (random.nextInt(9)) {
            case 0, 1, 2 -> chain(kind, size);
            case 3, 4 -> batch(kind, size);
            case 5 -> crowd(kind, size);
            case 6 -> reuse(kind);
            default -> mix(kind, size);
        };
    }

    /**
     * The nth of all the ways in which one transaction can ask for a row twice, while another asks for it once. A first
     * write may be rolled back, so that the second request takes its place in the header.
     */
    public Program small(int nth) {
        int kinds = REQUESTS.size();
        begin(pick(List.of(Kind.KEYED, Kind.CROWDED)), 2);
        String opening = OPENINGS.get(nth / kinds / kinds).replace("#", "" + hot);
        String second = REQUESTS.get(nth / kinds % kinds) + " " + hot;
        String rival = REQUESTS.get(nth % kinds) + " " + hot;
        // Only a key-share lock is held beside a writer, and only a further request shows that the write has lost it.
        String probe = rival.startsWith("for-key-share") ? "for-update " + hot + "; " : "";
        return new Program(
                layout,
                List.of(List.of("begin; " + opening + second, probe + end()), List.of("begin; " + rival, end())));
    }

    /**
     * Two rows have queues at once, and some sessions go from the first, where they often fail, to the second. That shows
     * what a variant has kept from one row to the next.
     */
    public Program twoQueues() {
        begin(pick(List.of(Kind.SCANNED, Kind.KEYED)), 2);
        List<String> slow = new ArrayList<>(List.of("begin; update 1 | read 1"));
        slow.addAll(
                oneIn(2)
                        ? times(HEAD_START, () -> "savepoint; release")
                        : times(4, () -> "commit; update 1; begin; update 1"));
        slow.add(pick(List.of("commit", "rollback")));
        List<String> quick = new ArrayList<>(List.of("begin; update 2 | read 2"));
        quick.addAll(times(
                random.nextInt(2, 6),
                () -> pick(List.of("commit; begin; update 2", "commit; update 2; begin; update 2"))));
        quick.add(pick(List.of("commit", "delete 2; commit")));
        List<List<String>> sessions = new ArrayList<>(List.of(slow, quick, List.of("update 1")));
        sessions.addAll(times(random.nextInt(3), () -> List.of("begin; update 1", "read 1", end())));
        sessions.addAll(times(
                random.nextInt(1, 3),
                () -> List.of(
                        pick(List.of("lock-timeout; update 1", "lock-timeout; update 1", "update all")),
                        "begin; update 2",
                        "read 2",
                        end())));
        sessions.addAll(times(
                random.nextInt(2, 4),
                () -> List.of(
                        "begin; update 2", end(), "begin; update 2", pick(List.of("read 2", "update 1")), end())));
        return new Program(layout, sessions);
    }

    /** The nth of a series of plain programs, in which one thing happens {@code size} times to each kind of request. */
    public Program large(int nth, int size) {
        String verb = List.of("update", "delete", "for-update", "for-share").get(nth / 3 % 4);
        boolean batch = nth % 3 == 2;
        begin(batch ? Kind.SCANNED : Kind.KEYED, batch ? size : 2);
        List<String> holder =
                new ArrayList<>(List.of(batch ? "begin; update all | read 1" : "begin; update 1 | read 2"));
        int links = batch ? 0 : nth % 3 == 0 ? size : Math.min(size, MOST_REPEATED_WAITS);
        holder.addAll(times(HEAD_START, () -> "savepoint; release"));
        holder.addAll(times(links, () -> nth % 3 == 0 ? "update 1" : "commit; begin; update 1"));
        holder.add("commit");
        return new Program(layout, List.of(holder, List.of(verb + (batch ? " all" : " 1"))));
    }

    /** A program like one that did something new. */
    public Program mutate(Program program) {
        begin(program.layout.kind(), program.layout.rows());
        List<List<String>> sessions = new ArrayList<>();
        program.sessions.forEach(steps -> sessions.add(new ArrayList<>(steps)));
        for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
            List<String> steps = pick(sessions);
            int at = random.nextInt(1, steps.size() + 1); // The first may hold a setup, which must not wait.
            switch (random.nextInt(4)) {
                case 0 -> steps.add(at, anyAction(sessions.size()));
                case 1 -> steps.subList(at, Math.min(at + 1, steps.size())).clear();
                case 2 -> {
                    List<String> part = steps.subList(at, Math.min(at + random.nextInt(1, 6), steps.size())).stream()
                            .filter(step -> !step.contains("insert") && steps.size() < MOST_STEPS)
                            .toList();
                    steps.addAll(at, part);
                }
                default -> {
                    if (sessions.size() < ExploreRuntime.MAX_PROCS) {
                        sessions.add(oneIn(2) ? follower(this::hotOrAll) : bystander(sessions.size()));
                    }
                }
            }
        }
        return new Program(layout, sessions);
    }

    public boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One session adds link after link to a row's chain, while others wait for the row or walk after it. */
    private Program chain(Kind kind, int size) {
        begin(kind, random.nextInt(2, 4));
        List<String> links = times(random.nextInt(1, 4), this::link);
        List<String> holder = new ArrayList<>();
        String first = "begin, " + (oneIn(4) ? "savepoint, " : "") + (oneIn(4) ? pick(LOCKS) : "update") + " " + hot;
        holder.add(first.replace(',', ';') + " | " + pick(links));
        holder.addAll(times(size - 1, () -> pick(links)));
        if (oneIn(2)) {
            holder.add(pick(List.of("delete ", "delete ", "rekey ", "for-update ")) + hot);
        }
        holder.add(end());
        return withOthers(new ArrayList<>(List.of(holder)), random.nextInt(1, 4), this::hotOrAll);
    }

    private String link() {
        String update = "update " + hot;
        return pick(List.of(
                update,
                update,
                "commit; begin; " + update,
                "commit; begin; " + update,
                "commit; " + update + "; begin",
                "rollback; begin; " + update,
                "rollback; " + update + "; begin",
                "commit; begin; " + pick(LOCKS) + " " + hot,
                "commit; begin; " + pick(LOCKS) + " " + hot + "; " + update,
                pick(LOCKS) + " " + hot,
                "savepoint; " + update + "; " + pick(List.of("rollback-to", "release")),
                "rollback-to; " + update,
                "commit; begin; " + pick(List.of("delete ", "rekey ")) + hot + "; rollback; begin",
                "commit; begin; rekey all",
                "update all",
                "update " + anyRow(),
                pick(List.of("commit", "rollback")) + "; vacuum; begin; update " + anyRow()));
    }

    /** One statement meets a conflict on row after row, each of its own kind. */
    private Program batch(Kind kind, int size) {
        begin(kind, size + 1);
        List<String> verbs = times(
                random.nextInt(1, 4),
                () -> pick(List.of("update", "update", "update", "delete", "rekey", pick(LOCKS))));
        List<List<String>> holders = times(random.nextInt(1, 4), () -> new ArrayList<>(List.of("begin")));
        int oneFreeIn = pick(List.of(2, 4, 1000));
        for (int row = 1; row <= layout.rows(); row++) {
            if (!oneIn(oneFreeIn)) {
                pick(holders).add(pick(verbs) + " " + row);
            }
        }
        List<List<String>> sessions = new ArrayList<>();
        for (List<String> holder : holders) {
            List<String> steps = new ArrayList<>(List.of(String.join("; ", holder) + " | " + end()));
            steps.addAll(times(random.nextInt(3), () -> request(anyRow())));
            sessions.add(steps);
        }
        return withOthers(sessions, random.nextInt(1, 3), () -> "all");
    }

    /** Versions of a row die, vacuum frees their lines, and another row takes them. Then the first row is asked for. */
    private Program reuse(Kind kind) {
        begin(kind, 2);
        List<String> holder = new ArrayList<>(List.of("begin; " + (oneIn(4) ? "" : pick(LOCKS) + " " + hot + "; ")
                + "savepoint; update " + hot + "; " + pick(List.of("rollback-to", "rollback-to", "commit; begin"))
                + " | " + (oneIn(3) ? link() : "read " + hot)));
        holder.add(end());
        List<String> writes = times(random.nextInt(1, 3), () -> "update " + (3 - hot));
        writes.add(pick(REQUESTS) + " " + (3 - hot));
        List<String> reuser = new ArrayList<>(List.of("vacuum; " + String.join("; ", writes)));
        reuser.addAll(times(random.nextInt(1, 4), () -> request("" + hot)));
        return withOthers(new ArrayList<>(List.of(holder, reuser)), random.nextInt(2), this::hotOrAll);
    }

    /** Many wait for one row. */
    private Program crowd(Kind kind, int size) {
        begin(kind, 2);
        List<String> holder = List.of("begin; " + pick(List.of("update", pick(LOCKS))) + " " + hot + " | " + end());
        return withOthers(
                new ArrayList<>(List.of(holder)), Math.min(size + 1, ExploreRuntime.MAX_PROCS - 2), () -> "" + hot);
    }

    /** Sessions do anything to a few rows, transaction after transaction. */
    private Program mix(Kind kind, int size) {
        begin(kind, random.nextInt(2, 4));
        int count = random.nextInt(2, 5);
        List<List<String>> sessions = times(count, () -> {
            List<String> steps = new ArrayList<>();
            while (steps.size() < size + 1) {
                steps.add(beginning());
                steps.addAll(times(random.nextInt(1, 5), () -> anyAction(count)));
                steps.add(end());
            }
            return steps;
        });
        return new Program(layout, sessions);
    }

    private Program withOthers(List<List<String>> sessions, int followers, Supplier<String> target) {
        sessions.addAll(times(followers, () -> follower(target)));
        if (oneIn(4)) {
            sessions.add(bystander(sessions.size()));
        }
        return new Program(layout, sessions);
    }

    /** What it does after its first request shows what that one left behind, even if it failed. */
    private List<String> follower(Supplier<String> target) {
        String request = request(target.get());
        if (oneIn(4)) {
            return new ArrayList<>(oneIn(2) ? List.of(request) : List.of(request, request(target.get())));
        }
        boolean savepoint = oneIn(4);
        String timeout = oneIn(8) ? pick(List.of("lock-timeout; ", "statement-timeout; ")) : "";
        List<String> steps =
                new ArrayList<>(List.of(timeout + beginning() + (savepoint ? "; savepoint; " : "; ") + request));
        if (savepoint) {
            steps.add(pick(List.of("rollback-to", "rollback-to", "release")));
        }
        steps.addAll(times(random.nextInt(3), () -> request(oneIn(3) ? anyRow() : target.get())));
        steps.add(end());
        if (oneIn(3)) {
            steps.add(request(target.get()));
        }
        return steps;
    }

    private List<String> bystander(int sessions) {
        return times(random.nextInt(1, 4), () -> pick(List.of("vacuum", "read all", insert(), cancel(sessions))));
    }

    private String anyAction(int sessions) {
        if (oneIn(4)) {
            return pick(List.of(
                    "savepoint",
                    "savepoint",
                    "rollback-to",
                    "release",
                    "commit; vacuum; begin",
                    "read all",
                    "lock-timeout",
                    cancel(sessions)));
        }
        return request(oneIn(3) ? anyRow() : hotOrAll());
    }

    private String request(String target) {
        boolean inSql = layout.kind() == Kind.PARTITIONED;
        if (inSql && oneIn(6) && !target.equals("all")) {
            return "upsert " + target + (oneIn(3) ? " if-unchanged" : "");
        }
        boolean lock = random.nextInt(5) < 2;
        String verb = lock ? pick(LOCKS) : pick(List.of("update", "update", "update", "delete", "delete", "rekey"));
        return verb + " " + target + (oneIn(4) ? " if-unchanged" : "")
                + (lock && oneIn(3) ? pick(List.of(" nowait", " skip-locked")) : "")
                + (inSql && oneIn(4) ? " after-own-update" : "");
    }

    /** Only the server has pg_cancel_backend. */
    private String cancel(int sessions) {
        return layout.kind() == Kind.PARTITIONED ? "read all" : "cancel " + random.nextInt(1, sessions + 1);
    }

    /** The history knows a row by its first key, so no two inserts have the same. */
    private String insert() {
        return "insert " + (Action.FIRST_NEW_KEY + inserted++ % Action.FIRST_NEW_KEY);
    }

    private String beginning() {
        return oneIn(8) ? "begin-repeatable-read" : "begin";
    }

    private String end() {
        return oneIn(5) ? "rollback" : "commit";
    }

    private String hotOrAll() {
        return oneIn(4) ? "all" : "" + hot;
    }

    private String anyRow() {
        return "" + random.nextInt(1, layout.rows() + 1);
    }

    private void begin(Kind kind, int rows) {
        layout = new Layout(kind, rows);
        hot = oneIn(4) ? 2 : 1;
    }

    private static <T> List<T> times(int count, Supplier<T> item) {
        return new ArrayList<>(Stream.generate(item).limit(count).toList());
    }
}
