package io.tuplock.lab;

import static io.tuplock.internal.options.Syntax.usage;
import static io.tuplock.lab.Kinds.choice;
import static io.tuplock.lab.Kinds.decimal;
import static io.tuplock.lab.Kinds.large;
import static io.tuplock.lab.Kinds.milliseconds;
import static io.tuplock.lab.Kinds.pair;
import static io.tuplock.lab.Kinds.path;
import static io.tuplock.lab.Kinds.percent;
import static io.tuplock.lab.Kinds.positive;
import static io.tuplock.lab.Kinds.seconds;
import static io.tuplock.lab.Kinds.seed;
import static io.tuplock.lab.Kinds.text;
import static io.tuplock.lab.Kinds.that;
import static io.tuplock.lab.Kinds.truth;
import static io.tuplock.lab.Kinds.whole;
import static io.tuplock.lab.Kinds.withUnit;
import static io.tuplock.lab.Kinds.word;

import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.io.Durations;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.StandardTables;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.runtime.LogDevice;
import io.tuplock.internal.servers.Conninfo;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.teller.Keys;
import io.tuplock.internal.teller.Mix;
import io.tuplock.internal.teller.TellerTransaction;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.model.Isolation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Everything that can be set in an experiment. Each is the option of {@code tuplock compare} that has its name. */
public final class Options {
    private static final List<Option<?>> ALL = new ArrayList<>();

    // What is compared, and how closely. These hold for a whole experiment.

    public static final Option<String> VARIANTS = add(text(usage(
                    "--variants --variant A,B",
                    "Names or .java files (default: master,no-refetch,lock-in-update,combined). One alone is set against master.")
            .listed(VariantName::split)));
    public static final Option<String> BASELINE =
            add(text(usage("--baseline ARM", "The one to compare the others with (default: the first).")));
    public static final Option<Double> TOLERANCE =
            add(percent(usage("--tolerance PERCENT", "Changes within this are 'same' (default: 0.7%).")));
    public static final Option<Integer> ROUNDS = add(whole(
            usage(
                    "--rounds N",
                    "Runs of each arm; with --precision, the most. An interval needs 6 on sim, and 4 elsewhere."),
            1,
            Effort.MAX_ROUNDS));
    public static final Option<Double> PRECISION = add(that(
            percent(usage("--precision PERCENT", "Add rounds until the intervals have this half-width.")),
            value -> value > 0,
            "more than 0"));
    public static final Option<String> TABLES = add(word(
            usage("--tables KIND", "On sim, whether variants take turns on one table: shared, own or auto (default)."),
            "kind of tables",
            Stream.of("auto", "shared", "own")));

    // The tellers.

    public static final Option<String> WORKLOAD = add(word(
            usage(
                            "--workload NAME",
                            "high-contention (100 tellers, no index), low-contention (1,000,000 by key), or both with a comma.")
                    .listed(),
            "workload",
            Tellers.PRESETS.stream().map(Tellers::name)));
    public static final Option<Integer> ROWS =
            add(whole(usage("--rows N", "Tellers in the table."), 1, Tellers.MAX_ROWS));
    public static final Option<Boolean> INDEX =
            add(truth(usage("--index BOOL", "Find tellers by primary key; with false, by a scan.")
                    .orAlone("true")));
    public static final Option<Integer> FILLFACTOR =
            add(whole(usage("-F --fillfactor N", "How full inserts leave a page (default: 100)."), 10, 100));
    public static final Option<String> DISTRIBUTION = add(text(
            usage("--distribution KIND", "uniform (default), zipfian[:EXPONENT], or hot:ROWS:PERCENT."), Keys::parse));
    public static final Option<Integer> ROWS_PER_TRANSACTION =
            add(whole(usage("--rows-per-transaction N", "Tellers that a transaction visits (default: 1)."), 1, 1000));
    public static final Option<String> MIX = add(text(
            usage(
                    "--mix OP=WEIGHT,...",
                    "Of update (default), delete-insert, select, for-key-share, for-share, for-no-key-update, for-update."),
            Mix::parse));
    public static final Option<Isolation> ISOLATION = add(choice(
            usage("--isolation LEVEL", "read-committed (default) or repeatable-read."),
            "isolation level",
            List.of(Isolation.values()),
            TellerTransaction::label));
    public static final Option<Integer> MAX_TRIES = add(whole(
            usage(
                    "--max-tries N",
                    "Tries of a transaction that deadlocks or cannot serialize; 0 for no limit (default: 100 for tellers, 1 for scripts)."),
            0,
            Integer.MAX_VALUE));
    public static final Option<Double> ROLLBACK_RATE =
            add(percent(usage("--rollback-rate PERCENT", "Transactions that roll back on purpose.")));
    public static final Option<Boolean> TRANSACTION_BLOCK = add(truth(usage(
                    "--transaction-block BOOL",
                    "Send BEGIN and COMMIT around even one statement (default: only on threads, with under 32 cores).")
            .orAlone("true")));
    public static final Option<Duration> HOLD =
            add(withUnit(usage("--hold TIME", "How long rows stay locked before the commit (default: 0).")));
    public static final Option<Boolean> CHECK_HISTORY =
            add(truth(usage("--check-history", "Record what the clients see, and look for anomalies in it.")));

    // pgbench's scripts.

    public static final Option<String> FILE =
            add(text(usage("-f --file FILE[@W]", "A pgbench script, picked with weight W. Repeatable.")
                    .repeated()));
    public static final Option<String> BUILTIN =
            add(text(usage("-b --builtin NAME[@W]", "tpcb-like, simple-update (also -N) or select-only (also -S).")
                    .repeated()));
    public static final Option<Boolean> SKIP_SOME_UPDATES = add(truth(usage("-N --skip-some-updates", "")));
    public static final Option<Boolean> SELECT_ONLY = add(truth(usage("-S --select-only", "")));
    public static final Option<Path> SETUP =
            add(path(usage("--setup FILE", "SQL that makes the tables, before each run. Repeatable.")
                    .repeated()));
    public static final Option<Integer> SCALE = add(whole(
            usage("-s --scale N", "The size of pgbench's tables, and :scale (default: 1)."),
            1,
            StandardTables.MAX_SCALE));
    public static final Option<String> INIT_STEPS =
            add(text(usage("-I --init-steps STEPS", "How pgbench's tables are made (default: dtgvp).")));
    public static final Option<Boolean> FOREIGN_KEYS = add(truth(usage("--foreign-keys", "")));
    public static final Option<Boolean> UNLOGGED_TABLES =
            add(truth(usage("--unlogged-tables", "Make pgbench's tables unlogged, as the tellers always are.")));
    public static final Option<Map.Entry<String, String>> DEFINE =
            add(pair(usage("-D --define NAME=VALUE", "A variable for scripts, setup and checks. Repeatable.")
                    .repeated()));
    public static final Option<Map.Entry<String, String>> SET = add(pair(usage(
                    "--set NAME=VALUE",
                    "A setting for the scripts' sessions, such as lock_timeout=5ms, or for a cluster from --pg-bin. Repeatable.")
            .repeated()));
    public static final Option<String> CHECK =
            add(text(usage("--check SQL", "A query that must be true after each run. It may use :transactions.")
                    .repeated()));
    public static final Option<String> PROTOCOL = add(word(
            usage("-M --protocol MODE", "simple (default) pastes variables in; extended and prepared bind them."),
            "protocol",
            Stream.of(Protocol.values()).map(Protocol::label)));
    public static final Option<Boolean> REPORT_PER_COMMAND =
            add(truth(usage("-r --report-per-command", "Show each command's latency, retries and failures.")));

    // The runs.

    public static final Option<String> ENGINE = add(word(
            usage(
                            "--engine ENGINE",
                            "sim models a machine in virtual time. threads, postgres and serve measure this one.")
                    .listed(),
            "engine",
            Stream.of(EngineKind.values()).map(EngineKind::label)));
    public static final Option<Integer> CLIENTS = add(whole(
            usage("-c --clients --client N", "Clients (default: 50, but 20 for the tellers on sim)."),
            1,
            Conditions.MAX_CLIENTS));
    public static final Option<Duration> TIME = add(positive(seconds(
            usage("-T --time TIME", "Length of each run, such as 5 (seconds) or 200ms. Virtual time on sim."))));
    public static final Option<Long> TRANSACTIONS = add(large(
            usage("-t --transactions N", "Transactions per client in each run, in place of -T."),
            1,
            1_000_000_000_000L));
    public static final Option<Duration> WARMUP =
            add(seconds(usage("--warmup TIME", "Time before each run that is not measured.")));
    public static final Option<Duration> THINK =
            add(withUnit(usage("--think TIME", "Each client's pause between transactions.")));
    public static final Option<Double> RATE = add(decimal(
            usage("-R --rate N", "Transactions due each second, over all clients, at random moments."), 0.01, 1e9));
    public static final Option<Duration> LATENCY_LIMIT = add(
            positive(
                    milliseconds(
                            usage(
                                    "-L --latency-limit TIME",
                                    "Such as 5 (ms). A transaction that takes longer is counted as late, and is not retried; under -R, one that is late already is skipped."))));
    public static final Option<Duration> DEADLOCK_TIMEOUT = add(
            positive(withUnit(usage("--deadlock-timeout TIME", "The wait before a deadlock check (default: 1s)."))));
    public static final Option<Long> SEED = add(
            seed(usage("--seed --random-seed N", "Decides every random choice: a number (default: 1), time or rand.")));
    public static final Option<Map.Entry<String, String>> PARAMETER =
            add(pair(usage("--parameter NAME=VALUE", "A value for each variant that has this parameter. Repeatable.")
                    .repeated()));

    // The targets.

    public static final Option<Integer> CORES =
            add(whole(usage("--cores N", "Cores that sim models (default: 32)."), 1, SimConfig.MAX_CORES));
    public static final Option<Integer> JOBS = add(whole(
            usage(
                    "-j --jobs N",
                    "The client program's threads (default: one for 3 clients on sim, and elsewhere for each core). On threads, 0 leaves out the round trips."),
            0,
            SimConfig.MAX_CLIENT_THREADS));
    public static final Option<String> COSTS =
            add(text(usage("--costs PROFILE", "Costs for sim: postgres (default), native, or a file.")));
    public static final Option<String> COST = add(text(
            usage("--cost STEP=NS", "Override one cost. Repeatable.").listed(), CostProfile.postgres()::withOverride));
    public static final Option<Duration> FLUSH_LATENCY = add(that(
            withUnit(usage(
                    "--flush-latency TIME",
                    "How long a flush of the log takes (default: " + Durations.format(LogDevice.DEFAULT_LATENCY)
                            + ").")),
            time -> time.compareTo(LogDevice.MAX_LATENCY) <= 0,
            "from 0 to " + Durations.format(LogDevice.MAX_LATENCY)));
    public static final Option<Duration> VACUUM_EVERY =
            add(seconds(usage("--vacuum-every TIME", "0 for never (default: 1min, as autovacuum).")));

    /** In bytes. */
    public static final Option<Long> MAX_MEMORY = add(new Option<>(
            usage("--max-memory SIZE", "Memory for tables and logs (default: half of this machine's)."),
            text -> OptionValues.size("--max-memory", text),
            bytes -> (bytes >> 20) + "MB"));

    public static final Option<Long> FIRST_XID = add(large(
            usage("--first-xid XID", "The first transaction id. They wrap after 4294967295."),
            Conditions.Limits.DEFAULT.firstXid(),
            0xFFFF_FFFFL));
    public static final Option<String> POSTGRES = add(text(
            usage(
                    "--postgres CONNINFO",
                    "A real server, as psql takes it. Each run makes a database there, and drops it."),
            Conninfo::parse));
    public static final Option<Path> PG_BIN = add(path(usage(
            "--pg-bin DIR", "PostgreSQL's programs. Without --postgres, a cluster is made from them, and removed.")));

    // The same comparison under other costs.

    public static final Option<String> WHAT_IF = add(text(
            usage("--what-if STEP=NS", "What each arm would gain if a step cost this, such as pin=0. Repeatable.")
                    .listed(),
            CostProfile.postgres()::withOverride));
    public static final Option<String> SENSITIVITY = add(text(
            usage("--sensitivity STEP", "Halve and double every cost, or these, and say whether the verdict survives.")
                    .listed()
                    .orAlone("all")));

    private Options() {}

    /** In the order of the help. */
    public static List<Option<?>> all() {
        return List.copyOf(ALL);
    }

    private static <T> Option<T> add(Option<T> option) {
        ALL.add(option);
        return option;
    }
}
