package io.tuplock.internal.cli;

import io.tuplock.internal.io.AtomicFiles;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.plugin.VariantName;
import io.tuplock.internal.tester.IsolationTester;
import io.tuplock.internal.tester.SpecBatch;
import io.tuplock.internal.tester.SpecFiles;
import io.tuplock.internal.tester.TuplockServer;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "spec",
        description = "Run isolationtester specs, and print what isolationtester would.",
        footer = {
            "",
            "Examples:",
            "  tuplock spec conformance/variant-counts/wait-commit.spec --variant combined",
            "  tuplock spec conformance/isolation/generated --expected --variants master,MyIdea.java",
            "  tuplock spec conformance/variant-counts --variants master,combined --counters -",
        })
@SuppressWarnings("NullAway.Init") // Picocli sets the spec.
final class SpecCommand implements Callable<Integer>, FileGuard.ReadsMore {
    private static final Path STANDARD_OUTPUT = Path.of("-");

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "SPEC", description = "A .spec file, or a folder of them.")
    private List<Path> given = new ArrayList<>();

    @Option(
            names = {"--variant", "--variants"},
            paramLabel = "VARIANT",
            hideParamSyntax = true,
            description = "A name or a .java file, or several with commas (default: master).")
    private List<String> variantLists = List.of("master");

    @Option(
            names = "--expected",
            arity = "0..1",
            paramLabel = "PATH",
            description = "Compare with this file, or with NAME.out in this folder, and show a diff."
                    + " Alone, it looks beside each spec and in ../expected.")
    private @Nullable String expected;

    @Option(
            names = "--counters",
            paramLabel = "FILE.csv",
            description = "Write each session's counts; - prints them in place of the output.")
    @Writes
    private @Nullable Path counters;

    @Mixin
    private SpecOptions options = new SpecOptions();

    @Override
    public Integer call() {
        Path expectedPath = expectedPath();
        List<Path> files =
                given.stream().flatMap(path -> SpecFiles.find(path).stream()).toList();
        List<String> variants = VariantName.split(variantLists);
        if (files.isEmpty() || variants.isEmpty()) {
            throw new BadInputException(files.isEmpty() ? "name a .spec file, or a folder of them" : "name a variant");
        } else if (files.size() > 1 && expectedPath != null && !Files.isDirectory(expectedPath)) {
            throw new BadInputException(
                    "--expected needs a folder for several specs, and " + expectedPath + " is none");
        }
        boolean countersOnly = STANDARD_OUTPUT.equals(counters);
        if (counters != null && !countersOnly) {
            AtomicFiles.checkWritable(counters);
        }
        List<TuplockServer.Options> under =
                variants.stream().map(options::under).toList();

        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        PrintWriter report = !countersOnly ? out : expected != null ? err : new PrintWriter(Writer.nullWriter());
        SpecBatch batch = new SpecBatch(files, under, patience(), report, note -> err.println("tuplock: " + note));
        SpecBatch.Result result = expected == null ? batch.print() : batch.compare(expectedPath);

        if (countersOnly) {
            out.print(batch.countersCsv());
        } else if (counters != null && result != SpecBatch.Result.UNFINISHED) {
            AtomicFiles.write(counters, batch.countersCsv());
        }
        return switch (result) {
            case GOOD -> ExitStatus.DONE;
            case UNFINISHED -> ExitStatus.BAD_INPUT;
            case FAULT -> ExitStatus.FAULT;
        };
    }

    /** Expected output may lie beside a spec, or in {@code ../expected}. */
    @Override
    public Stream<Path> unmentionedInputs() {
        return expected == null
                ? Stream.empty()
                : Stream.concat(given.stream(), Stream.of(Path.of(expected)))
                        .map(path -> Files.isDirectory(path)
                                ? path
                                : path.toAbsolutePath().resolveSibling(""))
                        .flatMap(folder -> Stream.of(folder, folder.resolve("../expected")));
    }

    /** In {@code spec --expected a.spec} or {@code spec --expected specs/}, what follows is not the option's value. */
    private @Nullable Path expectedPath() {
        if (expected == null || expected.isEmpty()) {
            return null;
        }
        Path path = Path.of(expected);
        List<ArgSpec> order = spec.commandLine().getParseResult().matchedArgs();
        boolean comesFirst = order.subList(0, order.indexOf(spec.findOption("--expected"))).stream()
                .noneMatch(ArgSpec::isPositional);
        boolean moreSpecs =
                comesFirst && SpecFiles.holdsSpecs(path) && given.stream().noneMatch(other -> other.startsWith(path));
        if (SpecFiles.isSpec(path) || moreSpecs) {
            given.add(0, path);
            return null;
        }
        return path;
    }

    /** isolationtester takes it from the environment too, and it shows in the output. */
    private static Duration patience() {
        String seconds = System.getenv("PG_TEST_TIMEOUT_DEFAULT");
        if (seconds == null || seconds.isBlank()) {
            return IsolationTester.DEFAULT_PATIENCE;
        } else if (!seconds.strip().matches("[1-9]\\d{0,4}")) {
            throw new BadInputException("PG_TEST_TIMEOUT_DEFAULT must be from 1 to 99999 seconds, not " + seconds);
        }
        return Duration.ofSeconds(2 * Long.parseLong(seconds.strip()));
    }
}
