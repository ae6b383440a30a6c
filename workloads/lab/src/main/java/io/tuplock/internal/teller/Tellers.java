package io.tuplock.internal.teller;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.index.Index;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.workload.ScriptForm;
import io.tuplock.internal.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * A teller workload.
 *
 * @param indexed whether the table has its primary key; without it every statement scans the table
 */
public record Tellers(String name, int rows, boolean indexed, int fillfactor, TellerTransaction transaction)
        implements Workload {
    public static final int MAX_ROWS = 1_000_000_000;

    public static final Tellers HIGH_CONTENTION =
            new Tellers("high-contention", 100, false, 100, TellerTransaction.PUBLISHED);
    public static final Tellers LOW_CONTENTION =
            new Tellers("low-contention", 1_000_000, true, 100, TellerTransaction.PUBLISHED);
    public static final List<Tellers> PRESETS = List.of(HIGH_CONTENTION, LOW_CONTENTION);

    /** A tuple of 40 bytes, its line pointer, and its share of what a page leaves over. */
    private static final int BYTES_PER_ROW = 45;

    public Tellers {
        if (transaction.keys() instanceof Keys.HotSet hot && hot.hotRows() >= rows) {
            throw new BadInputException("a hot set of " + hot.hotRows() + " rows needs more --rows than " + rows);
        }
    }

    /** Whether a result's workload is a preset that no option has changed. */
    public static boolean isAsPublished(String workload, Map<String, String> settings) {
        return PRESETS.stream()
                .filter(preset -> preset.name.equals(workload))
                .anyMatch(preset ->
                        settings.entrySet().containsAll(preset.settings().entrySet()));
    }

    @Override
    public String description() {
        return String.format(Locale.ROOT, "%,d unlogged teller%s", rows, rows == 1 ? "" : "s")
                + (indexed ? " by primary key" : " with no index")
                + (fillfactor == 100 ? "" : ", fillfactor " + fillfactor)
                + "; " + transaction.describe();
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("rows", String.valueOf(rows));
        settings.put("index", String.valueOf(indexed));
        settings.put("fillfactor", String.valueOf(fillfactor));
        settings.putAll(transaction.settings());
        return settings;
    }

    @Override
    public long tableBytes() {
        return (long) rows * (BYTES_PER_ROW * 100 / fillfactor + (indexed ? Index.MAX_BYTES_PER_ENTRY : 0));
    }

    @Override
    public int statements() {
        return transaction.rows() + (transaction.sendsBlock() ? 2 : 0);
    }

    @Override
    public ScriptForm scriptForm() {
        return new TellerScript(this, false).form();
    }

    /** The same, with updates that count their own conflicts, which a real server does not. That slows them a little. */
    public ScriptForm scriptFormCountingConflicts() {
        return new TellerScript(this, true).form();
    }

    @Override
    public Loaded load(Engine engine, Proc setUp) {
        return new TellersTable(this, engine, setUp, null);
    }

    /** Loads tellers that carry version numbers, and gives each client, by its number, a witness. */
    public Loaded load(Engine engine, Proc setUp, IntFunction<Witness> witnesses) {
        return new TellersTable(this, engine, setUp, witnesses);
    }
}
