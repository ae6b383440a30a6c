package io.tuplock.internal.sql.settings;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.names.PostgresNames;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one setting may be.
 *
 * @param name as SHOW heads its column
 * @param check turns a value into the form that SHOW gives, or throws
 */
record Setting(String name, String initial, BiFunction<String, String, String> check) {
    private static final Map<String, Setting> KNOWN = new LinkedHashMap<>();

    /** These steer only a planner, a log or a disk that tuplock does not have. */
    private static final Pattern INERT = Pattern.compile(
            "(enable|log|debug|track|jit|geqo|parallel|max_parallel)_\\w+"
                    + "|\\w+_cost|\\w*work_mem|effective_\\w+|jit|geqo|default_statistics_target|temp_buffers|\\w+_collapse_limit");

    static {
        duration("deadlock_timeout", "1s", 1);
        duration("lock_timeout", "0", 0);
        duration("statement_timeout", "0", 0);
        for (String name : List.of("default_transaction_isolation", "transaction_isolation")) {
            choice(name, "read committed", "read uncommitted", "repeatable read", "serializable");
        }
        for (String name : List.of("transaction_read_only", "transaction_deferrable")) {
            flag(name, "off");
            flag("default_" + name, "off");
        }
        for (String name : List.of("enable_seqscan", "enable_indexscan", "enable_indexonlyscan", "enable_bitmapscan")) {
            flag(name, "on");
        }
        for (String name : List.of(
                "tidscan",
                "nestloop",
                "hashjoin",
                "mergejoin",
                "material",
                "memoize",
                "sort",
                "incremental_sort",
                "hashagg",
                "partition_pruning")) {
            flag("enable_" + name, "on");
        }
        flag(Settings.PRUNE_BEFORE_LOCKING, "on");
        choice("plan_cache_mode", "auto", "force_generic_plan", "force_custom_plan");
        choice(
                "client_min_messages",
                "notice",
                "warning",
                "error",
                "log",
                "debug",
                "debug1",
                "debug2",
                "debug3",
                "debug4",
                "debug5");
        choice("synchronous_commit", "on", "off", "local", "remote_write", "remote_apply");
        alsoBoolean("synchronous_commit");
        choice("tuplock.printtup", "in_place", "temporary");
        choice("tuplock.copy_binary", "inlined", "one_step", "bytewise");
        add("application_name", "", (name, value) -> value);
        add("search_path", "\"$user\", public", (name, value) -> value);
        only("extra_float_digits", "1", "[123]", false);
        only("client_encoding", "UTF8", "utf-?8|unicode|sql_ascii", true);
        only("DateStyle", "ISO, MDY", "iso(, *mdy)?|mdy", true);
        only("TimeZone", "UTC", "(etc/)?(utc|gmt|uct|zulu)|z|local|[+-]?0", true);
        only("standard_conforming_strings", "on", "on|true", true);
        only("IntervalStyle", "postgres", "postgres", true);
        only("scram_iterations", "4096", "4096", true);
        add(Settings.USER, "tuplock", (name, value) -> value);
        fixed("in_hot_standby", "off");
        fixed("is_superuser", "on");
        fixed("server_version", "18.0 (tuplock)");
        fixed("server_version_num", "180000");
        fixed("server_encoding", "UTF8");
        fixed("integer_datetimes", "on");
        fixed("block_size", "8192");
    }

    /** Finds a setting by its name in lower case. Any name with a dot is one, as in PostgreSQL. */
    static Setting named(String name) {
        Setting known = KNOWN.get(name);
        if (known != null) {
            return known;
        }
        if (name.contains(".") || isInert(name)) {
            return new Setting(name, "", (ignored, value) -> value);
        }
        throw unknown(name);
    }

    static boolean isInert(String name) {
        return INERT.matcher(name).matches();
    }

    static @Nullable Setting predefined(String name) {
        return KNOWN.get(name);
    }

    static TuplockException unknown(String name) {
        return PostgresNames.SETTINGS.contains(name)
                ? Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "setting \"%s\" is not supported", name)
                : Errors.error(Errors.UNDEFINED_OBJECT, "unrecognized configuration parameter \"%s\"", name);
    }

    private static void add(String name, String initial, BiFunction<String, String, String> check) {
        KNOWN.put(name.toLowerCase(Locale.ROOT), new Setting(name, initial, check));
    }

    private static void duration(String setting, String initial, int least) {
        add(setting, initial, (name, value) -> {
            long millis;
            try {
                boolean negative = value.startsWith("-");
                Duration size = Durations.parse(value.substring(negative ? 1 : 0), TimeUnit.MILLISECONDS);
                millis = (long) Math.rint(size.toNanos() / (negative ? -1e6 : 1e6));
            } catch (BadInputException e) {
                throw invalid(name, value);
            }
            if (millis > Integer.MAX_VALUE) {
                throw ErrorFields.withHint(invalid(name, value), "Value exceeds integer range.");
            }
            if (millis < least) {
                throw Errors.error(
                        Errors.INVALID_PARAMETER_VALUE,
                        "%s ms is outside the valid range for parameter \"%s\" (%s ms .. %s ms)",
                        millis,
                        name,
                        least,
                        Integer.MAX_VALUE);
            }
            return Durations.format(Duration.ofMillis(millis));
        });
    }

    private static void flag(String setting, String initial) {
        add(setting, initial, (name, value) -> {
            try {
                return (Boolean) SqlType.BOOL.parse(value) ? "on" : "off";
            } catch (TuplockException e) {
                throw Errors.error(Errors.INVALID_PARAMETER_VALUE, "parameter \"%s\" requires a Boolean value", name);
            }
        });
    }

    /** The first choice is the default. */
    private static void choice(String setting, String... choices) {
        add(
                setting,
                choices[0],
                (name, value) -> Stream.of(choices)
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> invalid(name, value)));
    }

    /** Lets a choice that has on and off take their other spellings. */
    private static void alsoBoolean(String setting) {
        Setting strict = named(setting);
        add(setting, strict.initial, (name, value) -> switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "1" -> "on";
            case "false", "no", "0" -> "off";
            default -> strict.checked(value);
        });
    }

    /** A setting of which only the default behaviour exists, under any of these spellings. */
    private static void only(String setting, String initial, String spellings, boolean showInitial) {
        add(setting, initial, (name, value) -> {
            if (!value.toLowerCase(Locale.ROOT).matches(spellings)) {
                throw ErrorFields.withHint(
                        Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "%s \"%s\" is not supported", name, value),
                        "It is always " + initial + ".");
            }
            return showInitial ? initial : value;
        });
    }

    private static void fixed(String setting, String initial) {
        add(setting, initial, (name, value) -> {
            throw Errors.error(Errors.CANT_CHANGE_RUNTIME_PARAM, "parameter \"%s\" cannot be changed", name);
        });
    }

    private static TuplockException invalid(String name, String value) {
        return Errors.error(Errors.INVALID_PARAMETER_VALUE, "invalid value for parameter \"%s\": \"%s\"", name, value);
    }

    String checked(String value) {
        return check.apply(name, value);
    }
}
