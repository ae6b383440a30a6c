package io.tuplock.internal.validation;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.cost.Cost;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.cost.MachineCost;
import io.tuplock.internal.document.Document;
import io.tuplock.internal.document.TextTable;
import io.tuplock.internal.pgbench.Driving;
import io.tuplock.internal.pgbench.Material;
import io.tuplock.internal.pgbench.Protocol;
import io.tuplock.internal.pgbench.ScriptWorkload;
import io.tuplock.internal.pgbench.Source;
import io.tuplock.internal.report.Account;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.text.Figures;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets the model beside sysbench on 48 cores. Of that machine, it is told only the throughput of one client. */
public final class ManyCores implements Account {
    private static final int CORES = 48;
    private static final int TABLES = 8;
    private static final int ROWS = 10_000;

    /** Enough for every connection's first statement. */
    private static final Duration LEAST_WARM_UP = Duration.ofMillis(5);

    private static final String TABLE = """
            CREATE TABLE t# (id int PRIMARY KEY, k int, c char(120), pad char(60));
            CREATE INDEX ON t# (k);
            INSERT INTO t# SELECT g, g, '', '' FROM generate_series(1, :rows) g;
            """;

    /** One client on idle cores pays none of these, so its throughput says nothing of them. */
    private static final Set<String> UNSCALED = Stream.of(
                    MachineCost.CACHE_LINE_TRANSFER,
                    MachineCost.CACHE_LINE_OVERLAPPED,
                    MachineCost.SHARED_REST,
                    MachineCost.TIME_SLICE,
                    MachineCost.SLEEPER_CREDIT,
                    MachineCost.MIGRATION_COST,
                    MachineCost.WAL_FLUSH)
            .map(MachineCost::label)
            .collect(Collectors.toSet());

    private enum Test {
        UPDATE_ONE("UPDATE t# SET c = :c WHERE id = 1;"),
        UNIFORM_UPDATE("UPDATE t# SET c = :c WHERE id = :id;"),
        POINT_SELECT("SELECT c FROM t# WHERE id = :id;");

        private final String statement;

        Test(String statement) {
            this.statement = statement;
        }

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** A run on PostgreSQL 18.0 from Mark Callaghan's logs, with its context switches for each transaction. */
    private record Measured(Test test, int clients, double tps, double switches) {}

    private static final List<Measured> MEASURED = List.of(
            new Measured(Test.UPDATE_ONE, 1, 26_482, 3.8),
            new Measured(Test.UPDATE_ONE, 40, 98_155, 12.8),
            new Measured(Test.UPDATE_ONE, 48, 74_141, 14.5),
            new Measured(Test.UNIFORM_UPDATE, 1, 22_584, 3.8),
            new Measured(Test.UNIFORM_UPDATE, 48, 394_464, 4.0),
            new Measured(Test.POINT_SELECT, 1, 30_409, 3.8),
            new Measured(Test.POINT_SELECT, 48, 1_350_368, 1.9));

    private final Duration length;
    private final int rounds;

    public ManyCores(Duration length, int rounds) {
        this.length = length;
        this.rounds = rounds;
    }

    public Results run(List<String> command, Progress progress) {
        Measured alone = MEASURED.get(0);
        Results unscaled = run(List.of(alone), 1, 1, command, progress);
        return unscaled.complete()
                ? run(MEASURED, unscaled.results().get(0).tps() / alone.tps(), rounds, command, progress)
                : unscaled;
    }

    private Results run(List<Measured> points, double scale, int runs, List<String> command, Progress progress) {
        Setup common = Setup.of(Options.ENGINE, EngineKind.SIM.label())
                .with(Options.CORES, CORES)
                .with(Options.TIME, length)
                .with(Options.WARMUP, Collections.max(List.of(LEAST_WARM_UP, length.dividedBy(2))));
        for (Cost cost : CostProfile.postgres().costs()) {
            if (!UNSCALED.contains(cost.name())) {
                common = common.with(
                        Options.COST, String.format(Locale.ROOT, "%s=%.2f", cost.name(), scale * cost.nanos()));
            }
        }
        // That machine is taken to have Linux's defaults, of which the slice grows with the cores.
        common = common.with(Options.COST, "sleeper_credit=0").with(Options.COST, "time_slice=2800000");
        List<Arm> arms = new ArrayList<>();
        for (Measured point : points) {
            Setup setup = common.with(Options.CLIENTS, point.clients()).with(Options.JOBS, point.clients());
            arms.add(Validation.arm(
                    point.test().label() + " " + point.clients(), setup, unused -> workload(point.test())));
        }
        Trial trial = new Trial("sysbench", arms, Trial.UNCOMPARED, Effort.of(runs), Trial.Tables.OWN);
        return Comparison.run(Plan.of(command, List.of(trial), 1), progress);
    }

    private static ScriptWorkload workload(Test test) {
        String draws = "\\set t random(1, " + TABLES + ")\n\\set id random(1, :rows)\n\\set c random(1, 1000000000)\n";
        String script = draws + forEachTable("\\if :t = #\n" + test.statement + "\n\\endif\n");
        String tables = forEachTable(TABLE.replace(":rows", String.valueOf(ROWS)));
        Map<String, String> settings =
                Map.of("synchronous_commit", "off", "enable_seqscan", "off", "enable_bitmapscan", "off");
        return ScriptWorkload.of(
                new Material(
                        List.of(new Source(test.label(), script, 1)),
                        null,
                        List.of(new Source("tables", tables, 1)),
                        List.of()),
                new Driving(Protocol.PREPARED, Map.of("rows", String.valueOf(ROWS)), settings, 1, false, 1, false));
    }

    private static String forEachTable(String text) {
        return IntStream.rangeClosed(1, TABLES)
                .mapToObj(table -> text.replace("#", String.valueOf(table)))
                .collect(Collectors.joining());
    }

    @Override
    public void write(Results results, Document page) {
        if (!results.complete()) {
            return;
        }
        TextTable table = new TextTable("<test", "clients", "tps", "measured", "ratio", "switches", "measured");
        List<Result> all = results.results();
        for (int i = 0; i < all.size(); i++) {
            Measured measured = MEASURED.get(i);
            table.row(
                    measured.test().label(),
                    String.valueOf(measured.clients()),
                    Figures.whole(all.get(i).tps()),
                    Figures.whole(measured.tps()),
                    Figures.fixed(all.get(i).tps() / measured.tps(), 2),
                    Figures.fixed(EffectsValidation.switches(all.get(i)), 1),
                    Figures.fixed(measured.switches(), 1));
        }
        page.notes(
                        List.of(
                                "Each transaction is one statement on one of 8 tables. update-one always updates row 1, so 8 rows are hot.",
                                "Measured: PostgreSQL 18.0 and sysbench on 48 cores, one run each, from Mark Callaghan's logs"
                                        + " (github.com/mdcallag/mytools).",
                                "Modelled: " + Figures.count(rounds, "run")
                                        + " of each, with no interval, on tables of " + Figures.whole(ROWS)
                                        + " rows. The postgres costs are scaled to the first line, but for cache lines, the flush and the scheduler's settings."))
                .table(table);
        page.verdict()
                .heading("The model beside " + CORES + " cores")
                .paragraph("On hot rows, from 40 clients to 48, throughput changes by "
                        + Figures.signed(100 * (all.get(2).tps() / all.get(1).tps() - 1), 0) + "% in the model, and by "
                        + Figures.signed(
                                100 * (MEASURED.get(2).tps() / MEASURED.get(1).tps() - 1), 0) + "% as measured.");
    }
}
