package io.tuplock.internal.cli;

import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.tester.SpecFiles;
import io.tuplock.internal.verify.Depth;
import io.tuplock.internal.verify.Finding;
import io.tuplock.internal.verify.Report;
import io.tuplock.internal.verify.ReportText;
import io.tuplock.internal.verify.ScheduleFile;
import io.tuplock.internal.verify.Verifier;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Search the interleavings of small scenarios for one that breaks a variant.",
        footer = {
            "",
            "Two sessions are searched completely, three up to a bound, and more at random.",
            "",
            "Examples:",
            "  tuplock verify --variant MyIdea.java",
            "  tuplock verify --variant fair-queue --scenario three-updates --preemptions 3",
            "  tuplock verify mine.spec --variant combined --outcomes",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class VerifyCommand implements Callable<Integer> {
    private static final int MAX_PREEMPTIONS = 100;
    private static final int MAX_SCHEDULES = 1_000_000_000;
    private static final String SUFFIX = ".schedule";

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE.spec", description = "Specs, or folders of them (default: the built-in scenarios).")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"--variant", "--variants"},
            split = ",",
            paramLabel = "VARIANT",
            description = "A name, a .java file or a .jar (default: master).")
    private List<String> variants = new ArrayList<>();

    @Option(names = "--scenario", split = ",", paramLabel = "NAME", description = "Only these built-in scenarios.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--preemptions",
            paramLabel = "N|all",
            description = "The bound for three sessions and more (default: 2 for three, and random for more).")
    private @Nullable String preemptions;

    @Option(
            names = "--max-schedules",
            paramLabel = "N",
            description = "Where one exhaustive search gives way to a weaker one (default: 20000).")
    private int maxSchedules = Depth.DEFAULT.maxSchedules();

    @Option(
            names = "--random-schedules",
            paramLabel = "N",
            description = "How many a random search runs (default: 1000).")
    private int randomSchedules = Depth.DEFAULT.randomSchedules();

    @Option(names = "--seed", paramLabel = "N", description = "For random searches (default: 1).")
    private long seed = Depth.DEFAULT.seed();

    @Option(names = "--outcomes", description = "List every different result that the clients saw.")
    private boolean listOutcomes;

    @Option(
            names = "--save",
            paramLabel = "FILE",
            description = "Where a failing schedule goes (default: VARIANT-SCENARIO.schedule).")
    @Writes(also = ".spec")
    private @Nullable Path save;

    @Mixin
    private SpecOptions sql = new SpecOptions();

    @Override
    public Integer call() {
        List<String> chosen = variants.isEmpty() ? List.of("master") : variants;
        chosen.forEach(Variants::factory);
        Depth depth = depth();
        List<Scenario> scenarios = scenarios();
        checkPlaceToSave();
        spec.commandLine().getErr().println("Using " + Tuplock.whichJava());
        for (int i = 0; i < chosen.size(); i++) {
            out().print(i == 0 ? "" : "\n");
            try (Verifier verifier = new Verifier(Variants.factory(chosen.get(i)), depth)) {
                if (!passes(verifier, chosen.get(i), scenarios, depth)) {
                    return ExitStatus.FAULT;
                }
            } catch (Verifier.HangException e) {
                out().println("\nFAULT: " + e.getMessage());
                return ExitStatus.FAULT;
            }
        }
        return ExitStatus.DONE;
    }

    /** Most searches save nothing, so a current folder that cannot be written is worth only a warning. */
    private void checkPlaceToSave() {
        try {
            AtomicFiles.checkWritable(save != null ? save : Path.of("VARIANT-SCENARIO" + SUFFIX));
        } catch (BadInputException e) {
            if (save != null) {
                throw e;
            }
            spec.commandLine()
                    .getErr()
                    .println("tuplock: warning: " + e.getMessage() + "; to keep a failing schedule, give --save");
        }
    }

    private boolean passes(Verifier verifier, String typed, List<Scenario> scenarios, Depth depth) {
        Variant variant = Variants.create(typed);
        int longestName = scenarios.stream()
                .mapToInt(scenario -> scenario.name().length())
                .max()
                .orElse(0);
        ReportText text = new ReportText(longestName, depth);
        List<Report> reports = new ArrayList<>();
        Optional<Finding> found = verifier.verify(scenarios, report -> {
            if (reports.isEmpty()) {
                String description = variant.description().isEmpty() ? "" : ": " + variant.description();
                out().println(variant.name() + description + "\n\n" + text.heading());
            }
            reports.add(report);
            out().println(text.line(report));
        });
        reports.stream()
                .filter(report -> listOutcomes || report.finding().isEmpty())
                .forEach(report -> out().print(ReportText.outcomes(report, listOutcomes)));
        found.ifPresentOrElse(
                finding -> explain(verifier, typed, finding),
                () -> out().println("\n" + text.passed(variant, reports)));
        return found.isEmpty();
    }

    private void explain(Verifier verifier, String typed, Finding found) {
        Finding finding = verifier.shrink(found);
        String scenario = finding.scenario().name();
        out().println("\n" + scenario + ", shrunk to " + ReportText.size(finding) + ":\n");
        out().println(verifier.replay(finding).story());
        out().println("FAULT: " + finding.fault() + "\n");

        Path file = save != null
                ? save
                : Path.of((Variants.create(typed).name() + "-" + scenario).replaceAll("[^\\p{L}\\p{N}_.+-]", "_")
                        + SUFFIX);
        try {
            AtomicFiles.write(file, new ScheduleFile(ReplayCommand.asSeenFrom(file, typed), finding).format());
            out().println("To see it again:  " + ReplayCommand.commandFor(file, typed));
            verifier.export(found)
                    .ifPresentOrElse(
                            exported -> export(file, typed, SpecWriter.write(exported)),
                            () -> out().println(
                                            "No order of whole statements showed it, so there is no isolationtester spec for it."));
        } catch (BadInputException e) {
            // The fault is the news, and its exit status must stand.
            spec.commandLine().getErr().println("tuplock: " + e.getMessage() + "; choose a place with --save");
        }
    }

    /** The name keeps the schedule's own suffix, so that it cannot be that of a spec which the user wrote. */
    private void export(Path schedule, String typed, String text) {
        if (Files.isRegularFile(schedule)) {
            Path file = Path.of(schedule + ".spec");
            AtomicFiles.write(file, text);
            out().println("Whole statements are enough, so isolationtester can run it too:\n  "
                    + Results.commandLine(List.of("spec", file.toString(), "--variant", typed)));
        }
    }

    private Depth depth() {
        OptionalInt bound = OptionalInt.empty();
        if (preemptions != null && preemptions.strip().equalsIgnoreCase("all")) {
            bound = OptionalInt.of(TreeSearch.UNBOUNDED);
        } else if (preemptions != null) {
            if (!preemptions.strip().matches("-?\\d{1,9}")) {
                throw new BadInputException("--preemptions: '" + preemptions + "' is neither a whole number nor all");
            }
            bound = OptionalInt.of(
                    OptionValues.inRange("--preemptions", Integer.parseInt(preemptions.strip()), 0, MAX_PREEMPTIONS));
        }
        return new Depth(
                bound,
                OptionValues.inRange("--max-schedules", maxSchedules, 1, MAX_SCHEDULES),
                OptionValues.inRange("--random-schedules", randomSchedules, 1, MAX_SCHEDULES),
                seed);
    }

    private List<Scenario> scenarios() {
        List<Scenario> scenarios = new ArrayList<>();
        names.forEach(name -> scenarios.add(BuiltInScenarios.named(name)));
        Scenario.Language language = sql.under("master").serializableAsRepeatableRead()
                ? Scenario.Language.SQL_SERIALIZABLE_AS_REPEATABLE_READ
                : Scenario.Language.SQL;
        files.stream()
                .flatMap(path -> SpecFiles.find(path).stream())
                .forEach(file -> scenarios.addAll(Scenario.of(SpecFiles.name(file), language, SpecParser.read(file))));
        return scenarios.isEmpty() ? BuiltInScenarios.all() : scenarios;
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
