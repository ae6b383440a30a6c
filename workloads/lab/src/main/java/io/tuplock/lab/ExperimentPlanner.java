package io.tuplock.lab;

import io.tuplock.internal.compare.Arm;
import io.tuplock.internal.compare.Effort;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Trial;
import io.tuplock.internal.compare.WorkloadArm;
import io.tuplock.internal.coroutine.CoroutineGroup;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.measure.Conditions;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.RunSpec;
import io.tuplock.internal.measure.Target;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.internal.options.OptionValues;
import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.statistics.Verdict;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.text.Published;
import io.tuplock.internal.workload.Workload;
import io.tuplock.variant.Variants;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns an experiment into its plan: the defaults and checks of a comparison as a whole. */
final class ExperimentPlanner {
    private static final int MAX_ARMS = 16;
    private static final String MASTER = "master";

    /** For a user who has chosen the runs' length, and not their number. */
    private static final int ROUNDS_OF_GIVEN_LENGTH = 10;

    /** The JIT compiler needs some seconds of a server's work. */
    private static final int REHEARSALS_OF_SERVE = 2;

    private final Setup common;
    private final List<ArmDesign> given;
    private final Pulse pulse;
    private final long seed;

    ExperimentPlanner(Setup common, List<ArmDesign> given, Pulse pulse) {
        this.common = common;
        this.given = given;
        this.pulse = pulse;
        seed = common.get(Options.SEED).orElse(1L);
    }

    Plan oneRun(List<String> arguments) {
        EngineKind engine = only("engine", Targets.engines(common, EngineKind.THREADS));
        Targets.refuseIdleOptions(common, List.of(engine));
        Workload workload = only(
                "workload",
                Workloads.of(common, engine, List.of(Tellers.HIGH_CONTENTION), Workloads.wantsBlock(common, engine)));
        VariantChoice variant = variantOf(new ArmDesign(MASTER, Setup.none(), null), common, engine);
        refuseUnknownParameters(List.of(variant), common);
        Conditions conditions = Runs.conditions(common, engine, workload);
        RunSpec spec = new RunSpec(Runs.fitting(workload, conditions), variant, conditions, seed);
        Arm arm = new WorkloadArm(
                variant.name(), Targets.of(common, engine, conditions.clients(), common, false), spec, pulse);
        Effort once = Effort.of(1).after(engine == EngineKind.SERVE ? REHEARSALS_OF_SERVE : 0);
        return Plan.of(
                command("run", arguments),
                List.of(new Trial(workload.name(), List.of(arm), Trial.UNCOMPARED, once, Trial.Tables.OWN)),
                seed);
    }

    Plan comparison(List<String> arguments) {
        List<Setup> setups = given.isEmpty()
                ? List.of(common)
                : given.stream().map(arm -> arm.over(common)).toList();
        List<List<EngineKind>> engines = setups.stream()
                .map(setup -> Targets.engines(setup, EngineKind.SIM))
                .toList();
        List<EngineKind> everyEngine =
                engines.stream().flatMap(List::stream).distinct().toList();
        setups.forEach(setup -> Targets.refuseIdleOptions(setup, everyEngine));
        List<Trial> trials = new ArrayList<>();
        for (List<EngineKind> ofEachArm : sideBySide(engines, "engines")) {
            List<ArmDesign> arms = given.isEmpty() ? variantArms(ofEachArm.get(0), everyEngine) : namedArms();
            trials.addAll(
                    trials(arms, given.isEmpty() ? Collections.nCopies(arms.size(), ofEachArm.get(0)) : ofEachArm));
        }
        return new Plan(
                command("compare", arguments),
                trials,
                seed,
                common.get(Options.TOLERANCE).orElse(Verdict.DEFAULT_TOLERANCE),
                CostChanges.of(common, everyEngine.contains(EngineKind.SIM)));
    }

    private List<ArmDesign> namedArms() {
        if (common.all(Options.VARIANTS).size() > 1) {
            throw new BadInputException(
                    "beside --arm, --variant names one variant for all arms; give each its own inside its --arm");
        }
        return given;
    }

    /** A real PostgreSQL has no variants, so beside other engines it runs as master alone. */
    private List<ArmDesign> variantArms(EngineKind engine, List<EngineKind> everyEngine) {
        if (engine == EngineKind.POSTGRES && (everyEngine.size() > 1 || !common.has(Options.VARIANTS))) {
            return List.of(ArmDesign.ofVariant(MASTER));
        }
        List<String> typed = common.has(Options.VARIANTS) ? common.all(Options.VARIANTS) : Published.VARIANTS;
        List<ArmDesign> arms = new ArrayList<>(ArmDesign.ofVariants(typed));
        common.get(Options.BASELINE)
                .filter(baseline -> indexOf(baseline, arms) < 0)
                .ifPresent(baseline -> arms.add(0, ArmDesign.ofVariant(baseline)));
        if (arms.size() == 1 && indexOf(MASTER, arms) < 0) {
            arms.add(0, ArmDesign.ofVariant(MASTER));
        }
        return arms;
    }

    /** One for each workload. */
    private List<Trial> trials(List<ArmDesign> designs, List<EngineKind> engines) {
        OptionValues.inRange("the number of arms or --variants", designs.size(), 1, MAX_ARMS);
        if (engines.stream().map(EngineKind::isModelled).distinct().count() > 1) {
            throw new BadInputException(
                    "a modelled arm is never compared with a measured one: give --engine sim,postgres outside the arms");
        }
        int baseline = baselineOf(designs, engines.get(0));
        List<Setup> setups = designs.stream().map(arm -> arm.over(common)).toList();
        List<Integer> all = IntStream.range(0, designs.size()).boxed().toList();
        List<VariantChoice> variants = all.stream()
                .map(i -> variantOf(designs.get(i), setups.get(i), engines.get(i)))
                .toList();
        setups.forEach(setup -> refuseUnknownParameters(variants, setup));
        boolean block = all.stream().allMatch(i -> Workloads.wantsBlock(setups.get(i), engines.get(i)));
        // Variants alone share their workloads, which take a while to check.
        Map<List<Object>, List<Workload>> known = new HashMap<>();
        List<List<Workload>> workloads = all.stream()
                .map(i -> known.computeIfAbsent(
                        List.of(setups.get(i).without(Options.VARIANTS).arguments(), engines.get(i)),
                        key -> Workloads.of(setups.get(i), engines.get(i), Tellers.PRESETS, block)))
                .toList();
        List<String> names = numbered(designs);
        List<Trial> trials = new ArrayList<>();
        for (List<Workload> ofEachArm : sideBySide(workloads, "workloads")) {
            Workload longest = Collections.max(ofEachArm, Comparator.comparingInt(Workload::statements));
            List<Arm> arms = new ArrayList<>();
            for (int i : all) {
                Conditions conditions = Runs.conditions(setups.get(i), engines.get(i), longest);
                Target target =
                        Targets.of(setups.get(i), engines.get(i), conditions.clients(), setups.get(baseline), true);
                Workload workload = Runs.fitting(ofEachArm.get(i), conditions);
                // Other comparisons have other luck, but an arm's depends neither on its rivals nor on the runs'
                // length.
                long first = WorkloadArm.seedFor(
                        seed,
                        names.get(i),
                        workload.name(),
                        workload.settings(),
                        conditions.clients(),
                        target.settings());
                arms.add(new WorkloadArm(
                        names.get(i), target, new RunSpec(workload, variants.get(i), conditions, first), pulse));
            }
            String title = ofEachArm.get(baseline).name() + " on "
                    + setups.get(baseline)
                            .get(Options.CORES)
                            .map(cores -> cores + " ")
                            .filter(unused -> engines.get(0).isModelled())
                            .orElse("")
                    + engines.get(baseline).place();
            trials.add(new Trial(title, arms, baseline, effort(engines), tables(ofEachArm.get(baseline))));
        }
        return trials;
    }

    private int baselineOf(List<ArmDesign> designs, EngineKind engine) {
        int baseline =
                common.get(Options.BASELINE).map(name -> indexOf(name, designs)).orElse(0);
        if (baseline < 0 && !(given.isEmpty() && engine == EngineKind.POSTGRES)) {
            throw new BadInputException("--baseline names no arm: choose from " + String.join(", ", numbered(designs)));
        }
        return Math.max(0, baseline);
    }

    private Effort effort(List<EngineKind> engines) {
        EngineKind engine = engines.get(0);
        Effort effort = Effort.USUAL;
        if (common.has(Options.ROUNDS) || common.has(Options.PRECISION)) {
            effort = new Effort(
                    common.get(Options.ROUNDS).orElse(Effort.MAX_ROUNDS),
                    common.get(Options.PRECISION).orElse(0.0),
                    false,
                    0);
        } else if (engine.isModelled() && Runs.hasLength(common)) {
            effort = Effort.of(ROUNDS_OF_GIVEN_LENGTH);
        } else if (engine.isModelled() && !CoroutineGroup.hasContinuations()) {
            effort = Effort.of(engine.fewestRuns());
        }
        return effort.after(engines.contains(EngineKind.SERVE) ? REHEARSALS_OF_SERVE : 0);
    }

    /**
     * Taking turns needs an aged table, and nothing that outlasts a turn, such as a backlog or the wait for a vacuum. A
     * script may also count on the number of its transactions.
     */
    private Trial.Tables tables(Workload workload) {
        Trial.Tables asked =
                Trial.Tables.valueOf(common.get(Options.TABLES).orElse("auto").toUpperCase(Locale.ROOT));
        boolean suits = Stream.of(Options.WARMUP, Options.RATE, Options.VACUUM_EVERY, Options.CHECK_HISTORY)
                        .noneMatch(common::has)
                && (workload instanceof Tellers || !Runs.hasLength(common));
        return asked == Trial.Tables.AUTO && !suits ? Trial.Tables.OWN : asked;
    }

    private static VariantChoice variantOf(ArmDesign arm, Setup setup, EngineKind engine) {
        VariantChoice variant = arm.variant() != null
                ? arm.variant()
                : VariantChoice.typed(
                        setup.has(Options.VARIANTS) ? only("variant", setup.all(Options.VARIANTS)) : MASTER);
        if (engine == EngineKind.POSTGRES && !variant.name().equals(MASTER)) {
            throw new BadInputException("a real PostgreSQL cannot run " + variant.name()
                    + ": compare two builds with --arm 'NAME: --pg-bin DIR', or use --engine serve");
        }
        return variant.withAnyOf(setup.pairs(Options.PARAMETER));
    }

    private static void refuseUnknownParameters(List<VariantChoice> variants, Setup setup) {
        for (String name : setup.pairs(Options.PARAMETER).keySet()) {
            if (variants.stream().noneMatch(variant -> variant.hasParameter(name))) {
                List<String> valid = variants.stream()
                        .flatMap(variant -> Variants.parameters(variant.create()).keySet().stream())
                        .distinct()
                        .toList();
                throw new BadInputException("unknown parameter '" + name + "': "
                        + (valid.isEmpty() ? "these variants have none" : "choose from " + String.join(", ", valid)));
            }
        }
    }

    /** A name that stands twice is numbered. */
    private static List<String> numbered(List<ArmDesign> arms) {
        return Group.numbered(arms.stream().map(ArmDesign::name).toList());
    }

    /** A variant from a file may be called by its name, or as it was typed. */
    private static int indexOf(String name, List<ArmDesign> arms) {
        return IntStream.range(0, arms.size())
                .filter(i -> arms.get(i).name().equalsIgnoreCase(name.strip())
                        || arms.get(i).own().all(Options.VARIANTS).equals(List.of(name)))
                .findFirst()
                .orElse(-1);
    }

    /** From a list for each arm, a list of what each arm has in the first trial, in the second, and so on. */
    private static <T> List<List<T>> sideBySide(List<List<T>> byArm, String what) {
        if (byArm.stream().map(List::size).distinct().count() > 1) {
            throw new BadInputException("the arms have different numbers of " + what + ": name one for each");
        }
        return IntStream.range(0, byArm.get(0).size())
                .mapToObj(i -> byArm.stream().map(each -> each.get(i)).toList())
                .toList();
    }

    private static <T> T only(String kind, List<T> given) {
        if (given.size() > 1) {
            throw new BadInputException("a run or an arm takes one " + kind + "; compare takes several");
        }
        return given.get(0);
    }

    private static List<String> command(String name, List<String> arguments) {
        return Stream.concat(Stream.of(name), arguments.stream()).toList();
    }
}
