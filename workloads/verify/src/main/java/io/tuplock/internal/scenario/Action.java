package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.model.RowLockMode;
import io.tuplock.model.WaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One step of a built-in scenario, on the table {@code t (k, id, ver, prev, pad)}. A row is found by its key {@code k},
 * and known in the history by {@code id}, which starts out equal to it. Each write sets {@code ver} to a number of its
 * own, and {@code prev} to the one that it replaced.
 *
 * @param key the row, or {@link #ALL}; for a cancel, the session
 * @param ifUnchanged whether it wants only rows at version 0, so that a recheck fails
 * @param afterOwnUpdate whether the same statement first updates those rows, which only SQL can say
 */
record Action(Verb verb, int key, boolean ifUnchanged, RowLockMode mode, WaitPolicy policy, boolean afterOwnUpdate) {
    static final int ALL = 0;

    /** Generated programs insert keys from here to twice this. */
    static final int FIRST_NEW_KEY = 4000;

    enum Verb {
        BEGIN,
        BEGIN_REPEATABLE_READ,
        COMMIT,
        ROLLBACK,
        SAVEPOINT,
        ROLLBACK_TO,
        RELEASE,
        VACUUM,
        /** Shorter than deadlock_timeout. */
        LOCK_TIMEOUT,
        /** Longer than deadlock_timeout, so that the deadlock check races too. */
        STATEMENT_TIMEOUT,
        CANCEL,
        READ,
        INSERT,
        /** In SQL only. */
        UPSERT,
        UPDATE,
        REKEY,
        DELETE,
        FOR_KEY_SHARE,
        FOR_SHARE,
        FOR_NO_KEY_UPDATE,
        FOR_UPDATE;

        boolean takesRows() {
            return compareTo(READ) >= 0;
        }

        boolean isLock() {
            return compareTo(FOR_KEY_SHARE) >= 0;
        }
    }

    private static final Pattern SYNTAX = Pattern.compile(
            "([a-z-]+)(?: +([1-9]\\d{0,3}|all))?( +if-unchanged)?(?: +(nowait|skip-locked))?( +after-own-update)?");
    private static final Map<String, List<Action>> PARSED = new ConcurrentHashMap<>();

    /** Reads actions with commas between them, such as {@code begin, update 1 if-unchanged, for-share all nowait}. */
    static List<Action> parse(String block) {
        return PARSED.computeIfAbsent(block, unused -> {
            List<Action> actions = new ArrayList<>();
            for (String text : block.split(",", -1)) {
                actions.add(parseOne(text.strip()));
            }
            return actions;
        });
    }

    private static Action parseOne(String text) {
        Matcher parts = SYNTAX.matcher(text.toLowerCase(Locale.ROOT));
        Verb verb =
                parts.matches() ? Spelling.find(Verb.values(), parts.group(1)).orElse(null) : null;
        if (verb == null || (verb.takesRows() || verb == Verb.CANCEL) == (parts.group(2) == null)) {
            throw new BadInputException("'" + text + "' is not an action of a built-in scenario");
        }
        int key = parts.group(2) == null || parts.group(2).equals("all") ? ALL : Integer.parseInt(parts.group(2));
        WaitPolicy policy = Spelling.find(WaitPolicy.values(), String.valueOf(parts.group(4)))
                .orElse(WaitPolicy.WAIT);
        RowLockMode mode = switch (verb) {
            case FOR_KEY_SHARE -> RowLockMode.KEY_SHARE;
            case FOR_SHARE -> RowLockMode.SHARE;
            case FOR_NO_KEY_UPDATE, UPDATE -> RowLockMode.NO_KEY_EXCLUSIVE;
            default -> RowLockMode.EXCLUSIVE;
        };
        return new Action(verb, key, parts.group(3) != null, mode, policy, parts.group(5) != null);
    }

    /** WHERE. */
    boolean wants(int rowKey, int version) {
        return (key == ALL || rowKey == key) && (!ifUnchanged || version == 0);
    }

    /** The number that a session's nth action writes, counting both from 0: s2's third writes 203. */
    static int version(int session, int nth) {
        return (nth < 99 ? 100 : 1_000_000) * (session + 1) + nth + 1;
    }
}
