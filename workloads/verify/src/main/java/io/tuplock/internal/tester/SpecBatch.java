package io.tuplock.internal.tester;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Permutations;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.internal.spec.SpecSource;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some spec files under some variants, each run on a database of its own. All are read before any runs. */
public final class SpecBatch {
    private static final int MAX_DIFF_LINES = 200;

    private final List<SpecFile> specs;
    private final List<TuplockServer.Options> variants;
    private final Duration patience;
    private final PrintWriter out;
    private final Consumer<String> notes;
    private final CountersCsv counters = new CountersCsv();

    private record SpecFile(Path path, SpecSource source, Spec spec) {}

    /** From best to worst. */
    public enum Result {
        GOOD,
        /** A spec could not run to its end. */
        UNFINISHED,
        /** An output was not the expected one, or the heap was damaged. */
        FAULT
    }

    /** @param notes hears, a line at a time, what isolationtester's output has no room for */
    public SpecBatch(
            List<Path> files,
            List<TuplockServer.Options> variants,
            Duration patience,
            PrintWriter out,
            Consumer<String> notes) {
        this.specs = files.stream().map(SpecBatch::read).toList();
        this.variants = variants;
        this.patience = patience;
        this.out = out;
        this.notes = notes;
    }

    private static SpecFile read(Path file) {
        SpecSource source = SpecSource.read(file);
        Spec spec = SpecParser.parse(source);
        try {
            Permutations.count(spec);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
        return new SpecFile(file, source, spec);
    }

    /** Prints each output, under a heading if there are several. */
    public Result print() {
        Result worst = Result.GOOD;
        for (SpecFile file : specs) {
            for (TuplockServer.Options variant : variants) {
                if (specs.size() * variants.size() > 1) {
                    out.print("==> " + title(file, variant) + " <==\n");
                }
                Optional<RunEndedException> ended = run(file, variant, out::print);
                if (ended.isPresent()) {
                    boolean damaged = ended.get().cause() == RunEndedException.Cause.DAMAGE;
                    worst = damaged || worst == Result.FAULT ? Result.FAULT : Result.UNFINISHED;
                }
            }
        }
        return worst;
    }

    /** Prints a line for each output, and a diff for each that is not as expected. See {@link SpecFiles#expected}. */
    public Result compare(@Nullable Path expected) {
        List<List<Path>> answers = specs.stream()
                .map(file -> SpecFiles.expected(file.path(), expected))
                .toList();
        int matches = 0;
        for (int i = 0; i < specs.size(); i++) {
            for (TuplockServer.Options variant : variants) {
                matches += compare(specs.get(i), variant, answers.get(i)) ? 1 : 0;
                out.flush();
            }
        }
        int runs = specs.size() * variants.size();
        out.print(matches + " of " + runs + " as expected\n");
        return matches == runs ? Result.GOOD : Result.FAULT;
    }

    private boolean compare(SpecFile file, TuplockServer.Options variant, List<Path> answers) {
        StringBuilder output = new StringBuilder();
        Consumer<String> collect = text -> {
            if (output.append(text).length() > TextFiles.MAX_MEBIBYTES << 20) {
                throw new BadInputException(file.path() + ": prints more than the limit of " + TextFiles.MAX_MEBIBYTES
                        + " MiB for expected output");
            }
        };
        run(file, variant, collect).ifPresent(ended -> output.append(ended.getMessage()));
        String title = title(file, variant);
        for (Path answer : answers) {
            if (SpecFiles.matches(answer, output.toString())) {
                out.print("ok      " + title + (answer.equals(answers.get(0)) ? "" : ", as " + answer.getFileName())
                        + "\n");
                return true;
            }
        }
        out.print("DIFFERS " + title + "\n");
        List<String> diff = SpecFiles.diff(answers.get(0), "tuplock", output.toString())
                .lines()
                .toList();
        diff.stream().limit(MAX_DIFF_LINES).forEach(line -> out.print(line + "\n"));
        if (diff.size() > MAX_DIFF_LINES) {
            out.print("(" + (diff.size() - MAX_DIFF_LINES) + " more lines of diff)\n");
        }
        if (SpecFiles.matchesButForBlanks(answers.get(0), output.toString())) {
            out.print("(only blank lines or blanks at the ends of lines differ: has an editor changed them?)\n");
        }
        return false;
    }

    /** The counts of all that has run. */
    public String countersCsv() {
        return counters.text();
    }

    private Optional<RunEndedException> run(SpecFile file, TuplockServer.Options variant, Consumer<String> output) {
        Set<FailedQuery> refused = new LinkedHashSet<>();
        try (TuplockServer server = new TuplockServer(LogicalRuntime.inOrder(), variant)) {
            IsolationTester.run(file.spec(), server, patience, transcript(output, refused));
            for (TuplockConnection session : server.sessions()) {
                String name = session.backend().proc().name();
                counters.add(
                        SpecFiles.name(file.path()),
                        name,
                        server.engine().variant().name(),
                        session.backend().counters());
            }
            notePlans(file, server);
            return Optional.empty();
        } catch (RunEndedException e) {
            note(e.describe(file.source()));
            return Optional.of(e);
        } finally {
            refused.forEach(query -> note(query.describe(file.source())));
        }
    }

    private void notePlans(SpecFile file, TuplockServer server) {
        for (Spec.Session session : file.spec().sessions()) {
            for (Spec.Step step : session.steps()) {
                server.sessions().stream()
                        .flatMap(connection -> connection.planNote(step).stream())
                        .findFirst()
                        .ifPresent(text -> note(file.source().placeIn(step.sql(), 0) + ": " + text));
            }
        }
    }

    private static Transcript transcript(Consumer<String> output, Set<FailedQuery> refused) {
        return new Transcript() {
            @Override
            public void print(String text) {
                output.accept(text);
            }

            @Override
            public void failed(FailedQuery query) {
                if (query.wasRefused()) {
                    refused.add(query);
                }
            }
        };
    }

    private void note(String text) {
        out.flush();
        notes.accept(text);
    }

    private String title(SpecFile file, TuplockServer.Options variant) {
        return file.path()
                + (variants.size() > 1 ? " under " + variant.variant().get().name() : "");
    }
}
