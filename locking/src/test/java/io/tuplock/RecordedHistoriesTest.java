package io.tuplock;

import static io.tuplock.Story.BALANCE;
import static io.tuplock.Story.TID;
import static io.tuplock.model.Isolation.REPEATABLE_READ;
import static io.tuplock.model.RowLockMode.EXCLUSIVE;
import static io.tuplock.model.RowLockMode.KEY_SHARE;
import static io.tuplock.model.RowLockMode.NO_KEY_EXCLUSIVE;
import static io.tuplock.model.RowLockMode.SHARE;
import static io.tuplock.model.WaitPolicy.NOWAIT;
import static io.tuplock.model.WaitPolicy.SKIP_LOCKED;
import static io.tuplock.model.WaitPolicy.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.tuplock.Story.Step;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.multixact.Members;
import io.tuplock.internal.page.LinePointer;
import io.tuplock.internal.page.Page;
import io.tuplock.internal.page.Tid;
import io.tuplock.internal.table.Vacuum;
import io.tuplock.internal.tuple.HeapTuple;
import io.tuplock.internal.xact.Xid;
import io.tuplock.model.Isolation;
import io.tuplock.model.TuplockException;
import io.tuplock.model.WaitPolicy;
import io.tuplock.variant.Variants;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays histories of one row, and compares the results and the page with those that PostgreSQL gave. */
class RecordedHistoriesTest {
    private static final List<String> STATUS_NAMES = List.of("keysh", "sh", "fornokeyupd", "forupd", "nokeyupd", "upd");
    private static final Map<String, List<List<String>>> HISTORIES = readHistories();

    private final Map<String, Session> sessions = new HashMap<>();
    private final List<Step<String>> waiting = new ArrayList<>();
    private final List<String> results = new ArrayList<>();
    private Story story;

    @ParameterizedTest
    @MethodSource("topics")
    void masterLeavesWhatPostgresLeft(String topic) {
        playAll("master", topic);
    }

    @EveryVariant(except = {"wait-die", "eager-prune"})
    @Tag("slow")
    void soDoesEveryVariant(String variant) {
        // Beyond the patch set, variants differ in how they wait, so they share the other topics out.
        List<String> topics = topics().toList();
        int place = Variants.builtIn().indexOf(variant);
        (Variants.names().contains(variant) ? topics : List.of("Waits", topics.get(place % topics.size())))
                .forEach(topic -> playAll(variant, topic));
    }

    static Stream<String> topics() {
        return HISTORIES.keySet().stream();
    }

    private static Map<String, List<List<String>>> readHistories() {
        Path file = Path.of(System.getProperty("tuplock.root"), "locking/src/test/resources/histories.txt");
        Map<String, List<List<String>>> byTopic = new LinkedHashMap<>();
        List<List<String>> topic = new ArrayList<>();
        for (String block : TextFiles.read(file).split("\n\n", -1)) {
            if (block.startsWith("## ")) {
                topic = byTopic.computeIfAbsent(block.substring("## ".length()), name -> new ArrayList<>());
            } else if (!block.startsWith("#")) {
                topic.add(block.lines().map(String::strip).toList());
            }
        }
        return byTopic;
    }

    private static void playAll(String variant, String topic) {
        assertThat(HISTORIES.get(topic)).isNotEmpty();
        for (List<String> lines : HISTORIES.get(topic)) {
            assertThat(new RecordedHistoriesTest().play(variant, lines.get(0)))
                    .as(lines.get(0) + " under " + variant)
                    .isEqualTo(lines.subList(1, lines.size()));
        }
    }

    private List<String> play(String variant, String history) {
        try (Story opened = Story.keyed(variant, 1)) {
            story = opened;
            Arrays.stream(history.split(" ")).forEach(this::step);
            List<String> seen = describePage();
            seen.add(0, String.join("; ", results));
            return seen;
        }
    }

    private void step(String text) {
        String[] parts = text.split(":", 2);
        Session session = sessions.computeIfAbsent(parts[0], name -> story.begin(name, isolationOf(name)));
        Step<String> step = Story.start(session, () -> run(session, parts[1])).settled();
        if (session.isWaiting()) {
            waiting.add(step);
            results.add(session + " waits");
        } else if (!step.completes().isEmpty()) {
            results.add(session + " " + step.completes());
        }
        for (Step<String> earlier : List.copyOf(waiting)) {
            if (earlier.result().isDone()) {
                waiting.remove(earlier);
                results.add(earlier.session() + " " + earlier.completes() + " after " + text);
            }
        }
    }

    private String run(Session session, String command) {
        switch (command) {
            case "savepoint" -> session.savepoint("s");
            case "undo" -> session.rollbackTo("s");
            case "release" -> session.release("s");
            case "vacuum" -> story.vacuum(Vacuum.Options.DEFAULT);
            case "freeze" -> story.vacuum(Vacuum.Options.FREEZE);
            case "commit" -> chain(session, session::commit);
            case "rollback" -> chain(session, session::rollback);
            default -> {
                return balances(session, statement(command));
            }
        }
        return "";
    }

    private static void chain(Session session, Runnable end) {
        end.run();
        session.begin(isolationOf(session.name()));
    }

    private static String balances(Session session, Statement statement) {
        try {
            return session.rows(statement, 2, 1, 0).stream()
                    .map(row -> row.get(BALANCE))
                    .toList()
                    .toString();
        } catch (TuplockException e) {
            return e.sqlState();
        }
    }

    private Statement statement(String command) {
        Table table = story.tellers;
        WaitPolicy policy = command.endsWith("-skip") ? SKIP_LOCKED : command.endsWith("-nowait") ? NOWAIT : WAIT;
        return switch (command.replaceFirst("-(skip|nowait)", "")) {
            case "select" -> table.select();
            case "insert" -> table.insert();
            case "update" -> table.update((old, row, args) -> row.setInt(BALANCE, old.getInt(BALANCE) + 1));
            case "rekey" -> table.update((old, row, args) -> row.setInt(TID, old.getInt(TID) + 10));
            case "delete" -> table.delete();
            case "key-share" -> table.select().lock(KEY_SHARE, policy);
            case "share" -> table.select().lock(SHARE, policy);
            case "no-key-update" -> table.select().lock(NO_KEY_EXCLUSIVE, policy);
            case "for-update" -> table.select().lock(EXCLUSIVE, policy);
            default -> throw new IllegalArgumentException(command);
        };
    }

    private List<String> describePage() {
        Page page = story.relation().buffer(0).page();
        int flags = IntStream.of(Page.HAS_FREE_LINES, Page.PAGE_FULL, Page.ALL_VISIBLE)
                .filter(page::hasFlag)
                .sum();
        List<String> lines = new ArrayList<>(List.of("flags=" + flags + " prune_xid=" + xid(page.pruneXid())));
        for (int line = 1; line <= page.lineCount(); line++) {
            int pointer = page.linePointer(line);
            String content = switch (LinePointer.state(pointer)) {
                case LinePointer.NORMAL -> describe(story.line(line));
                case LinePointer.REDIRECT -> "to " + LinePointer.offset(pointer);
                case LinePointer.DEAD -> "dead";
                default -> "unused";
            };
            lines.add(line + ": " + content);
        }
        return lines;
    }

    private String describe(HeapTuple tuple) {
        return "xmin=%s xmax=%s cid=%s ctid=%s %04X %04X"
                .formatted(
                        xid(tuple.rawXmin()),
                        tuple.xmaxIsMulti() ? members(tuple.rawXmax()) : xid(tuple.rawXmax()),
                        tuple.rawCommandId(),
                        Tid.toString(tuple.ctid()),
                        tuple.infomask(),
                        tuple.infomask2());
    }

    private String members(int multiXact) {
        Members members = new Members();
        story.engine().storage().multiXactStore().peek(multiXact, members);
        return IntStream.range(0, members.size())
                .mapToObj(i -> xid(members.xid(i)) + " "
                        + STATUS_NAMES.get(members.status(i).ordinal()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String xid(int xid) {
        return xid == Xid.NONE ? "0" : "x" + (xid - Xid.FIRST_NORMAL);
    }

    private static Isolation isolationOf(String session) {
        return session.equals("r") ? REPEATABLE_READ : Isolation.READ_COMMITTED;
    }
}
