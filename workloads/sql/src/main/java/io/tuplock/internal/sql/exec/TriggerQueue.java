package io.tuplock.internal.sql.exec;

import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.catalog.TableDef;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one statement has left for foreign keys and AFTER triggers to do. Its WITH queries and its foreign keys' actions
 * share it, so a table's statement triggers fire once for them all. Mirrors AfterTriggersQueryData.
 */
public final class TriggerQueue {
    private record Change(int tableOid, TriggerEvent event) {}

    private record Span(int from, int to) {}

    private final List<AfterEvent> events = new ArrayList<>();
    private final BitSet canceled = new BitSet();
    private final Set<Change> begun = new HashSet<>();
    private final Map<Change, Span> statementEvents = new HashMap<>();
    private int taken;

    public List<AfterEvent> events() {
        return events;
    }

    /** The next event, or null if none is left. */
    public @Nullable AfterEvent take() {
        int next = canceled.nextClearBit(taken);
        if (next >= events.size()) {
            return null;
        }
        taken = next + 1;
        return events.get(next);
    }

    void clear() {
        events.clear();
        canceled.clear();
        begun.clear();
        statementEvents.clear();
        taken = 0;
    }

    /** Whether this is the first such change, and so the one to fire the BEFORE triggers. */
    boolean begin(TableDef table, TriggerEvent event) {
        return begun.add(new Change(table.oid(), event));
    }

    /** The events from {@code first} on replace those that an earlier such change queued. Mirrors cancel_prior_stmt_triggers. */
    void supersede(TableDef table, TriggerEvent event, int first) {
        Span earlier = statementEvents.put(new Change(table.oid(), event), new Span(first, events.size()));
        if (earlier != null) {
            canceled.set(earlier.from, earlier.to);
        }
    }
}
