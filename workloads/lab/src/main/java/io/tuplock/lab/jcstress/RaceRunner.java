package io.tuplock.lab.jcstress;

import io.tuplock.internal.io.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.PatternSyntaxException;
import org.openjdk.jcstress.JCStress;
import org.openjdk.jcstress.Options;
import org.openjdk.jcstress.infra.collectors.DiskReadCollector;
import org.openjdk.jcstress.infra.collectors.TestResult;

/**
 * Runs the jcstress tests on the class path, with defaults that suit two actors on a database. It fails where jcstress would
 * pass without having tested anything: if no test matches, or if none of a test's outcomes is that of a {@link Meeting} in
 * which the actors met.
 */
public final class RaceRunner {
    private static final int FAILED = 1;
    private static final int BAD_INPUT = 2;

    /** An actor takes microseconds, so two of them overlap only if they meet again after every few states. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "-c",
            "2",
            "-sc",
            "false",
            "-af",
            "NONE",
            "-pth",
            "false",
            "-r",
            "report",
            "-strideSize",
            "2",
            "-strideCount",
            "50");

    /** What {@code -m} decides, if it is given. */
    private static final Map<String, String> DEFAULT_MODE = Map.of(
            "-f",
            "1",
            "-fsm",
            "1",
            "-iters",
            "3",
            "-time",
            Objects.requireNonNullElse(System.getenv("MILLIS"), "1000"));

    private RaceRunner() {}

    /** Takes jcstress's options. The exit status is 1 if a test fails, and 2 on bad input. */
    public static void main(String[] given) throws Exception {
        try {
            System.exit(run(List.of(given)));
        } catch (BadInputException | PatternSyntaxException e) {
            System.err.println("jcstress: " + e.getMessage());
            System.exit(BAD_INPUT);
        }
    }

    private static int run(List<String> given) throws Exception {
        Options options = new Options(withDefaults(given).toArray(String[]::new));
        if (!options.parse()) {
            return given.contains("-h") ? 0 : BAD_INPUT;
        }
        // A bad name is reported once, and not by every fork.
        MeetingTally samples = new MeetingTally(RaceFixture.chosenVariants().stream()
                .map(factory -> factory.get().name())
                .toList());
        JCStress jcstress = new JCStress(options);
        if (jcstress.getTests().isEmpty()) {
            throw new BadInputException("no test matches -t " + options.getTestFilter() + "; -l lists them");
        }
        if (options.shouldList()) {
            jcstress.getTests().forEach(System.out::println);
            return 0;
        }
        if (options.shouldParse()) {
            jcstress.parseResults();
        } else {
            jcstress.getTests().forEach(samples::expect);
            jcstress.run(); // It throws on a forbidden outcome.
        }
        count(options.getResultFile(), samples);
        samples.lines().forEach(System.out::println);
        // The sanity mode only tries each test once or twice.
        return verdict(samples.untested(options.getTime() > 0));
    }

    /** There is no -jvmArgs, which would replace jcstress's compiler modes. Forks inherit this JVM's options. */
    private static List<String> withDefaults(List<String> given) {
        Map<String, String> defaults = new TreeMap<>(DEFAULTS);
        if (!has(given, "-m")) {
            defaults.putAll(DEFAULT_MODE);
        }
        List<String> all = new ArrayList<>();
        defaults.forEach((option, value) -> {
            if (!has(given, option)) {
                Collections.addAll(all, option, value);
            }
        });
        all.addAll(given);
        return all;
    }

    private static boolean has(List<String> given, String option) {
        return given.stream().anyMatch(word -> word.matches("-?" + option + "(=.*)?"));
    }

    /** jcstress leaves no file if it could run nothing, as on one core. */
    private static void count(String resultFile, MeetingTally samples) throws IOException, ClassNotFoundException {
        if (Files.exists(Path.of(resultFile))) {
            DiskReadCollector reader = new DiskReadCollector(resultFile, result -> add(result, samples));
            try {
                reader.dump();
            } finally {
                reader.close();
            }
        }
    }

    private static void add(TestResult result, MeetingTally samples) {
        result.getStateKeys().forEach(outcome -> samples.add(result.getName(), outcome, result.getCount(outcome)));
    }

    private static int verdict(List<String> untested) {
        if (untested.isEmpty()) {
            return 0;
        }
        System.err.println("FAILED: the actors never met in " + String.join(", ", untested)
                + ". Free two cores, or run for longer with -time.");
        return FAILED;
    }
}
