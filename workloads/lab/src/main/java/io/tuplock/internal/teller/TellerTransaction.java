package io.tuplock.internal.teller;

import io.tuplock.internal.io.Durations;
import io.tuplock.model.Isolation;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What each of a teller client's transactions does.
 *
 * @param maxTries how often to try after a deadlock or a serialization failure; 0 for no limit
 * @param hold how long the rows stay locked before the commit
 */
public record TellerTransaction(
        Keys keys,
        int rows,
        Mix mix,
        Isolation isolation,
        Framing framing,
        int maxTries,
        double rollbackPercent,
        Duration hold)
        implements Serializable {
    /** Whether BEGIN and COMMIT are sent even where one autocommit statement would do. */
    public enum Framing {
        AUTOCOMMIT,
        BLOCK,
        /** The user did not ask for it, and so is told. */
        BLOCK_FOR_FEW_CORES
    }

    public static final int DEFAULT_MAX_TRIES = 100;

    /** One autocommit UPDATE of any teller. */
    public static final TellerTransaction PUBLISHED = oneUpdate(false, Duration.ZERO);

    public static TellerTransaction oneUpdate(boolean block, Duration hold) {
        Framing framing = block ? Framing.BLOCK : Framing.AUTOCOMMIT;
        return new TellerTransaction(
                Keys.UNIFORM, 1, Mix.UPDATES, Isolation.READ_COMMITTED, framing, DEFAULT_MAX_TRIES, 0, hold);
    }

    /** An isolation level as an option names it. */
    public static String label(Isolation isolation) {
        return isolation.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether a real client would send BEGIN and COMMIT. A hold stands in for those round trips, and adds none. */
    boolean sendsBlock() {
        return framing != Framing.AUTOCOMMIT || needsBlock();
    }

    private boolean needsBlock() {
        return rows > 1 || rollbackPercent > 0 || mix.has(Operation.DELETE_INSERT);
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("distribution", keys.label());
        settings.put("rows-per-transaction", String.valueOf(rows));
        settings.put("mix", mix.label());
        settings.put("isolation", label(isolation));
        settings.put("transaction-block", String.valueOf(sendsBlock()));
        settings.put("max-tries", String.valueOf(maxTries));
        settings.put("rollback-rate", rollbackRate());
        settings.put("hold", Durations.format(hold));
        return settings;
    }

    String describe() {
        List<String> parts = new ArrayList<>();
        String kind = mix.isOnlyUpdates() ? "UPDATE" : "operation";
        parts.add((rows == 1 ? "one " + kind : rows + " " + kind + "s")
                + (mix.isOnlyUpdates() ? "" : " (" + mix.label() + ")")
                + (sendsBlock() ? " between BEGIN and COMMIT" : " in autocommit"));
        parts.add(keys.label() + " keys");
        if (isolation != Isolation.READ_COMMITTED) {
            parts.add(isolation.name().replace('_', ' '));
        }
        if (rollbackPercent > 0) {
            parts.add(rollbackRate() + " rolled back");
        }
        String holding = hold.isZero()
                ? ""
                : " Rows stay locked for " + Durations.format(hold)
                        + " before the commit (--hold): a departure from the published set-up.";
        String blocking = framing == Framing.BLOCK_FOR_FEW_CORES && !needsBlock()
                ? "\nOn so few cores updates in autocommit seldom meet, so the block is the default here: a departure"
                        + " from the published set-up, which --transaction-block=false restores."
                : "";
        return String.join(", ", parts) + "." + holding + blocking;
    }

    private String rollbackRate() {
        return BigDecimal.valueOf(rollbackPercent).stripTrailingZeros().toPlainString() + "%";
    }
}
