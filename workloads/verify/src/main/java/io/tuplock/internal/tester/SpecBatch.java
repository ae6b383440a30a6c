package io.tuplock.internal.tester;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.logical.LogicalRuntime;
import io.tuplock.internal.spec.Permutations;
import io.tuplock.internal.spec.Spec;
import io.tuplock.internal.spec.SpecParser;
import io.tuplock.model.SqlState;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Some spec files under some variants, each run on a database of its own. All are read before any runs. */
public final class SpecBatch {
    private static final int MAX_DIFF_LINES = 200;

    private final Map<Path, Spec> specs = new LinkedHashMap<>();
    private final List<TuplockServer.Options> variants;
    private final Duration patience;
    private final PrintWriter out;
    private final Consumer<String> notes;
    private final CountersCsv counters = new CountersCsv();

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
            List<Path> files, List<TuplockServer.Options> variants, Duration patience, PrintWriter out, Consumer<String> notes) {
        files.forEach(file -> specs.put(file, read(file)));
        this.variants = variants;
        this.patience = patience;
        this.out = out;
        this.notes = notes;
    }

    private static Spec read(Path file) {
        Spec spec = SpecParser.read(file);
        try {
            Permutations.count(spec);
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
        return spec;
    }

    /** Prints each output, under a heading if there are several. */
    public Result print() {
        Result worst = Result.GOOD;
        for (Path file : specs.keySet()) {
            for (TuplockServer.Options variant : variants) {
                if (specs.size() * variants.size() > 1) {
                    out.print("==> " + title(file, variant) + " <==\n");
                }
                Optional<RunEndedException> ended = run(file, variant, out::print);
                if (ended.isPresent()) {
                    note(file + ": " + ended.get().summary());
                    boolean damaged = ended.get().cause() == RunEndedException.Cause.DAMAGE;
                    worst = damaged || worst == Result.FAULT ? Result.FAULT : Result.UNFINISHED;
                }
            }
        }
        return worst;
    }

    /** Prints a line for each output, and a diff for each that is not as expected. See {@link SpecFiles#expected}. */
    public Result compare(@Nullable Path expected) {
        Map<Path, List<Path>> answers = new LinkedHashMap<>();
        specs.keySet().forEach(file -> answers.put(file, SpecFiles.expected(file, expected)));
        int matches = 0;
        for (Map.Entry<Path, List<Path>> answer : answers.entrySet()) {
            for (TuplockServer.Options variant : variants) {
                matches += compare(answer.getKey(), variant, answer.getValue()) ? 1 : 0;
                out.flush();
            }
        }
        int runs = specs.size() * variants.size();
        out.print(matches + " of " + runs + " as expected\n");
        return matches == runs ? Result.GOOD : Result.FAULT;
    }

    private boolean compare(Path file, TuplockServer.Options variant, List<Path> answers) {
        StringBuilder output = new StringBuilder();
        run(file, variant, output::append).ifPresent(ended -> output.append(ended.getMessage()));
        String title = title(file, variant);
        for (Path answer : answers) {
            if (SpecFiles.matches(answer, output.toString())) {
                out.print("ok      " + title + (answer.equals(answers.get(0)) ? "" : ", as " + answer.getFileName()) + "\n");
                return true;
            }
        }
        out.print("DIFFERS " + title + "\n");
        List<String> diff = SpecFiles.diff(answers.get(0), "tuplock", output.toString()).lines().toList();
        diff.stream().limit(MAX_DIFF_LINES).forEach(line -> out.print(line + "\n"));
        if (diff.size() > MAX_DIFF_LINES) {
            out.print("(" + (diff.size() - MAX_DIFF_LINES) + " more lines of diff)\n");
        }
        return false;
    }

    /** The counts of all that has run. */
    public String countersCsv() {
        return counters.text();
    }

    private Optional<RunEndedException> run(Path file, TuplockServer.Options variant, Consumer<String> output) {
        Spec spec = Objects.requireNonNull(specs.get(file));
        Set<String> unsupported = new LinkedHashSet<>();
        try (TuplockServer server = new TuplockServer(LogicalRuntime.inOrder(), variant)) {
            IsolationTester.run(spec, server, patience, transcript(output, unsupported));
            for (TuplockConnection session : server.sessions()) {
                String name = session.backend().proc().name();
                counters.add(SpecFiles.name(file), name, server.engine().variant().name(), session.backend().counters());
            }
            return Optional.empty();
        } catch (RunEndedException e) {
            return Optional.of(e);
        } finally {
            unsupported.forEach(feature -> note(file + ": " + feature));
        }
    }

    /** An error that says "not supported" would look like any other in the output, so it is noted too. */
    private static Transcript transcript(Consumer<String> output, Set<String> unsupported) {
        return new Transcript() {
            @Override
            public void print(String text) {
                output.accept(text);
            }

            @Override
            public void failed(String what, Reply.Failure failure) {
                if (failure.sqlState().equals(SqlState.FEATURE_NOT_SUPPORTED)) {
                    unsupported.add(what + ": " + failure.describe());
                }
            }
        };
    }

    private void note(String text) {
        out.flush();
        notes.accept(text);
    }

    private String title(Path file, TuplockServer.Options variant) {
        return file + (variants.size() > 1 ? " under " + variant.variant().get().name() : "");
    }
}
