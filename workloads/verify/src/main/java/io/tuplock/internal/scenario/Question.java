package io.tuplock.internal.scenario;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What the user wants to know of a scenario, beyond whether the variant is right.
 *
 * @param sqlStates errors that no session should get
 * @param checks queries that must be true when all sessions have ended
 */
public record Question(List<String> sqlStates, List<String> checks) {
    public static final Question NONE = new Question(List.of(), List.of());

    /** Takes {@code deadlock}, or an SQLSTATE. */
    public Question finding(String error) {
        String word = error.strip().toUpperCase(Locale.ROOT);
        if (!word.matches("DEADLOCK|[0-9FHPX][0-9A-Z]{4}")) {
            throw new BadInputException("'" + error + "' is neither deadlock nor an SQLSTATE, such as 40001");
        }
        return new Question(with(sqlStates, word.equals("DEADLOCK") ? SqlState.DEADLOCK_DETECTED : word), checks);
    }

    public Question checking(String sql) {
        return new Question(sqlStates, with(checks, sql.strip()));
    }

    private static List<String> with(List<String> list, String item) {
        List<String> more = new ArrayList<>(list);
        more.add(item);
        return List.copyOf(more);
    }
}
