package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.spec.SpecWriter;
import io.tuplock.internal.verify.Counterexample;
import io.tuplock.internal.verify.Depth;
import io.tuplock.internal.verify.Finding;
import io.tuplock.internal.verify.HangException;
import io.tuplock.internal.verify.ReportText;
import io.tuplock.internal.verify.ScheduleFile;
import io.tuplock.internal.verify.SearchRequest;
import io.tuplock.internal.verify.SearchResult;
import io.tuplock.lab.Search;
import io.tuplock.variant.Variant;
import io.tuplock.variant.Variants;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = "Search the interleavings of small scenarios for one that breaks a variant, or your SQL.",
        footer = {
            "",
            "Two sessions are searched completely, three up to a bound, and more at random.",
            "The exit status is 1 if a fault is found, or what --find or --check asks about.",
            "",
            "Examples:",
            "  tuplock verify --variant MyIdea.java",
            "  tuplock verify --variant fair-queue --scenario three-updates --preemptions 3",
            "  tuplock verify mine.spec --variant combined --outcomes",
            "  tuplock verify mine.spec --find deadlock",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class VerifyCommand implements Callable<Integer> {
    private static final String SUFFIX = ".schedule";

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "FILE.spec", description = "Specs, or folders of them (default: the built-in scenarios).")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"--variant", "--variants"},
            paramLabel = "VARIANT",
            description = "A name, a .java file or a .jar (default: master).")
    private List<String> variants = new ArrayList<>();

    @Option(
            names = "--scenario",
            split = ",",
            paramLabel = "NAME",
            description = "Only these built-in scenarios; generated names the programs.")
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

    @Option(
            names = "--programs",
            paramLabel = "N",
            description = "How many programs to generate (default: " + SearchRequest.DEFAULT_PROGRAMS
                    + ", or none if scenarios are named).")
    private @Nullable Integer programs;

    @Option(names = "--under-latches", description = "Make exhaustive searches switch sessions under latches too.")
    private boolean underLatches;

    @Option(
            names = "--find",
            split = ",",
            paramLabel = "ERROR",
            description = "Look for a schedule with this error: deadlock, or an SQLSTATE.")
    private List<String> errors = new ArrayList<>();

    @Option(
            names = "--check",
            paramLabel = "SQL",
            description = "Look for a schedule after which this query is false. Repeatable.")
    private List<String> checks = new ArrayList<>();

    @Option(
            names = "--bug",
            split = ",",
            paramLabel = "NAME",
            description = "Give the engine one of PostgreSQL's bugs; study postgres-bugs lists them.")
    private List<String> bugs = new ArrayList<>();

    @Mixin
    private VerifyScriptOptions scripts = new VerifyScriptOptions();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "For random searches and generated programs (default: 1).")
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
        List<String> chosen = variants.isEmpty()
                ? List.of("master")
                : variants.stream()
                        .flatMap(list -> VariantName.split(list).stream())
                        .toList();
        List<SearchRequest> searches = chosen.stream().map(this::search).toList();
        checkPlaceToSave();
        spec.commandLine().getErr().println("Using " + Tuplock.whichJava());
        for (int i = 0; i < chosen.size(); i++) {
            out().print(i == 0 ? "" : "\n");
            try {
                if (!passes(searches.get(i), chosen.get(i))) {
                    return ExitStatus.FAULT;
                }
            } catch (HangException e) {
                out().println("\nFAULT: " + e.getMessage());
                return ExitStatus.FAULT;
            }
        }
        return ExitStatus.DONE;
    }

    private SearchRequest search(String variant) {
        Search search = scripts.addTo(Search.of(variant))
                .maxSchedules(maxSchedules)
                .randomSchedules(randomSchedules)
                .seed(seed);
        search = preemptions == null ? search : bounded(search, preemptions);
        search = programs == null ? search : search.programs(programs);
        search = underLatches ? search.underLatches() : search;
        search = sql.under("master").serializableAsRepeatableRead() ? search.serializableAsRepeatableRead() : search;
        search = withEach(search, names, Search::scenario);
        search = withEach(search, files, Search::spec);
        search = withEach(search, bugs, Search::bug);
        search = withEach(search, errors, Search::find);
        return Lab.request(withEach(search, checks, Search::check));
    }

    private static Search bounded(Search search, String preemptions) {
        if (preemptions.strip().equalsIgnoreCase("all")) {
            return search.allPreemptions();
        } else if (preemptions.strip().matches("-?\\d{1,9}")) {
            return search.preemptions(Integer.parseInt(preemptions.strip()));
        }
        throw new BadInputException("--preemptions: '" + preemptions + "' is neither a whole number nor all");
    }

    private static <T> Search withEach(Search given, List<T> values, BiFunction<Search, T, Search> setting) {
        Search search = given;
        for (T value : values) {
            search = setting.apply(search, value);
        }
        return search;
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

    private boolean passes(SearchRequest search, String typed) {
        Variant variant = Variants.create(typed);
        ReportText text = new ReportText(search.scenarios(), search.depth());
        SearchProgressLine progress = new SearchProgressLine(spec.commandLine().getErr());
        // The heading waits for the first line, so that a spec which is refused prints nothing.
        StringBuilder heading = new StringBuilder(variant.name())
                .append(variant.description().isEmpty() ? "" : ": " + variant.description())
                .append("\n\n" + text.heading() + "\n");
        SearchResult result;
        try {
            result = search.onProgress(progress)
                    .onReport(report -> {
                        progress.erase();
                        out().println(heading + text.line(report));
                        heading.setLength(0);
                    })
                    .run();
        } finally {
            progress.erase();
        }
        if (result.programs() > 0) {
            out().println(heading + text.programsLine(result));
        }
        result.reports().stream()
                .filter(report -> listOutcomes || report.finding().isEmpty())
                .forEach(report -> out().print(ReportText.outcomes(report, listOutcomes)));
        result.onPostgres().forEach(found -> out().println("\n" + ReportText.onPostgres(found)));
        result.counterexample().ifPresent(found -> {
            out().println("\n" + ReportText.story(found));
            save(found, typed);
        });
        out().println("\n" + result.verdict());
        return result.passed();
    }

    private void save(Counterexample found, String typed) {
        Finding finding = found.finding();
        String name = Variants.create(typed).name() + "-" + finding.scenario().name();
        Path file = save != null ? save : Path.of(name.replaceAll("[^\\p{L}\\p{N}_.+-]", "_") + SUFFIX);
        try {
            AtomicFiles.write(file, new ScheduleFile(ReplayCommand.asSeenFrom(file, typed), finding).format());
            out().println("To see it again:  " + ReplayCommand.commandFor(file, typed));
            found.spec()
                    .ifPresentOrElse(
                            exported -> export(file, typed, SpecWriter.write(exported)),
                            () -> out().println(
                                            "No order of whole statements showed it, so there is no isolationtester spec for it."));
        } catch (IllegalArgumentException e) {
            // The fault is the news, and its exit status must stand.
            spec.commandLine()
                    .getErr()
                    .println("tuplock: " + e.getMessage()
                            + (e instanceof BadInputException ? "; choose a place with --save" : ""));
        }
    }

    /** The name keeps the schedule's own suffix, so that it cannot be that of a spec which the user wrote. */
    private void export(Path schedule, String typed, String text) {
        if (Files.isRegularFile(schedule)) {
            Path file = Path.of(schedule + ".spec");
            AtomicFiles.write(file, text);
            String beside = typed.equals("master") ? typed : "master," + typed;
            out().println("Another run, of whole statements, shows the same. Here it is as an isolationtester spec:\n  "
                    + Results.commandLine(List.of("spec", file.toString(), "--variants", beside)));
        }
    }

    private PrintWriter out() {
        return spec.commandLine().getOut();
    }
}
