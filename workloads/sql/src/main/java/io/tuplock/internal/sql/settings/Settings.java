package io.tuplock.internal.sql.settings;

import io.tuplock.internal.backend.TransactionListener;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.undo.TransactionLog;
import io.tuplock.model.SqlState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** One session's settings. A change lasts only if its transaction commits, and with SET LOCAL not even then. */
public final class Settings {
    /** Whether a generic plan locks only the partitions that its parameters leave, or all as PostgreSQL 18 does. */
    public static final String PRUNE_BEFORE_LOCKING = "tuplock.prune_before_locking";

    /** The name that the client logged in with. */
    public static final String USER = "session_authorization";

    /** The session, which acts on the settings that have an effect. Names are in lower case. */
    public interface Listener {
        /** May refuse a value by throwing. Returns true if it is the current transaction's, and so not kept here. */
        boolean intercept(String name, String value);

        /** The value of a setting that {@link #intercept} takes; null for any other. */
        @Nullable
        String intercepted(String name);

        /** Some settings have new values. */
        void changed();
    }

    /** The value now, and the one that will remain after a commit. */
    private record Value(String current, String lasting) {}

    private record Undo(String name, Value old) {}

    private final Map<String, Value> values = new LinkedHashMap<>();
    private final Map<String, String> configured = new HashMap<>();
    private final TransactionLog<Undo> log;
    private final Listener listener;

    private int version;

    // Read at every execution.
    private boolean customPlans;
    private boolean genericPlans;
    private boolean pruneBeforeLocking = true;

    public Settings(Listener listener, IntSupplier transactionLevel) {
        this.listener = listener;
        this.log = new TransactionLog<>(transactionLevel);
    }

    public String get(String name) {
        return find(name).orElseThrow(() -> Setting.unknown(name.toLowerCase(Locale.ROOT)));
    }

    public Optional<String> find(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(listener.intercepted(key))
                .or(() -> Optional.ofNullable(values.get(key)).map(Value::current))
                .filter(value -> !value.isEmpty() || !Setting.isInert(key))
                .or(() -> Optional.ofNullable(Setting.predefined(key)).map(Setting::initial));
    }

    public int version() {
        return version;
    }

    public boolean isOn(String name) {
        return get(name).equals("on");
    }

    public long nanos(String name) {
        return Durations.parse(get(name), TimeUnit.MILLISECONDS).toNanos();
    }

    public boolean forcesCustomPlans() {
        return customPlans;
    }

    public boolean forcesGenericPlans() {
        return genericPlans;
    }

    public boolean prunesBeforeLocking() {
        return pruneBeforeLocking;
    }

    /** The name as SHOW spells it. */
    public static String label(String name) {
        return Setting.named(name.toLowerCase(Locale.ROOT)).name();
    }

    /** Sets the value that RESET returns to, outside any transaction. */
    public void configure(String name, String value) {
        String key = name.toLowerCase(Locale.ROOT);
        String checked = Setting.named(key).checked(value);
        if (!listener.intercept(key, checked)) {
            configured.put(key, checked);
            values.put(key, new Value(checked, checked));
            changed();
        }
    }

    /** SET, or with a null value RESET. */
    public void set(String name, @Nullable String value, boolean local) {
        String key = name.toLowerCase(Locale.ROOT);
        Setting setting = Setting.named(key);
        if (value == null && listener.intercepted(key) != null) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "parameter \"%s\" cannot be reset", key);
        } else if (value != null && key.equals(USER) && !value.equals(get(USER))) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "changing the session's user is not supported");
        }
        String start = configured.getOrDefault(key, setting.initial());
        String checked = value == null ? start : setting.checked(value);
        if (!listener.intercept(key, checked)) {
            Value old = values.getOrDefault(key, new Value(start, start));
            log.add(new Undo(key, old));
            values.put(key, new Value(checked, local ? old.lasting : checked));
            changed();
        }
    }

    public void resetAll() {
        List.copyOf(values.keySet()).forEach(name -> set(name, null, false));
    }

    /** See {@link TransactionListener}. */
    public void ended(int level, boolean committed) {
        if (!log.isEmpty()) {
            log.ended(level, committed, undo -> values.put(undo.name, undo.old));
            if (level == 0) {
                values.replaceAll((name, value) -> new Value(value.lasting, value.lasting));
            }
            changed();
        }
    }

    private void changed() {
        version++;
        customPlans = get("plan_cache_mode").equals("force_custom_plan");
        genericPlans = get("plan_cache_mode").equals("force_generic_plan");
        pruneBeforeLocking = isOn(PRUNE_BEFORE_LOCKING);
        listener.changed();
    }
}
