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
 * @param block whether to send BEGIN and COMMIT even where one autocommit statement would do
 * @param maxTries how often to try after a deadlock or a serialization failure; 0 for no limit
 * @param hold how long the rows stay locked before the commit
 */
public record TellerTransaction(
        Keys keys,
        int rows,
        Mix mix,
        Isolation isolation,
        boolean block,
        int maxTries,
        double rollbackPercent,
        Duration hold)
        implements Serializable {
    public static final int DEFAULT_MAX_TRIES = 100;

    /** One autocommit UPDATE of any teller. */
    public static final TellerTransaction PUBLISHED = oneUpdate(false, Duration.ZERO);

    public static TellerTransaction oneUpdate(boolean block, Duration hold) {
        return new TellerTransaction(
                Keys.UNIFORM, 1, Mix.UPDATES, Isolation.READ_COMMITTED, block, DEFAULT_MAX_TRIES, 0, hold);
    }

    /** An isolation level as an option names it. */
    public static String label(Isolation isolation) {
        return isolation.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether a real client would send BEGIN and COMMIT. A hold stands in for those round trips, and adds none. */
    boolean sendsBlock() {
        return block || rows > 1 || rollbackPercent > 0 || mix.has(Operation.DELETE_INSERT);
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
        return String.join(", ", parts) + "." + holding;
    }

    private String rollbackRate() {
        return BigDecimal.valueOf(rollbackPercent).stripTrailingZeros().toPlainString() + "%";
    }
}
