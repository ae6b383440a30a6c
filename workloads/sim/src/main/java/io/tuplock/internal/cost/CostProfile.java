package io.tuplock.internal.cost;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.io.Resources;
import io.tuplock.internal.io.TextFiles;
import io.tuplock.internal.runtime.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A price in nanoseconds for every step. Immutable. */
public final class CostProfile {
    public static final String POSTGRES = "postgres";
    public static final String NATIVE = "native";
    /** Sets a variant's own steps apart, so that a misspelt name is refused and not taken for one. */
    public static final String VARIANT_PREFIX = "variant.";

    private static final int MAX_FILE_MEBIBYTES = 1;
    private static final Pattern VARIANT_STEP = Pattern.compile(Pattern.quote(VARIANT_PREFIX) + "[\\w.-]{1,63}");
    private static final List<String> BUILT_IN = Stream.concat(
                    Arrays.stream(Step.values()).map(Step::label),
                    Arrays.stream(MachineCost.values()).map(MachineCost::label))
            .toList();
    private static final CostProfile FREE = new CostProfile("free", Map.of())
            .with(BUILT_IN.stream().map(step -> new Cost(step, 0, "", "")).toList());
    private static final CostProfile SHIPPED = new CostProfile(POSTGRES, Map.of())
            .with(CostFile.parse(POSTGRES, Resources.text(CostProfile.class, "postgres.csv")));

    private final String name;
    private final Map<String, Cost> costs;

    private CostProfile(String name, Map<String, Cost> costs) {
        this.name = name;
        this.costs = costs;
    }

    public static CostProfile postgres() {
        return SHIPPED;
    }

    /** Nothing takes any time, so only timers move the clock. */
    public static CostProfile free() {
        return FREE;
    }

    /** What {@code --costs} names: {@code postgres}, {@code native} or a file. */
    public static CostProfile load(String nameOrFile) {
        if (nameOrFile.equals(POSTGRES)) {
            return postgres();
        }
        if (!nameOrFile.equals(NATIVE)) {
            Path file = Path.of(nameOrFile);
            if (!Files.exists(file)) {
                throw new BadInputException(
                        nameOrFile + ": no such file; the cost profiles with a name are postgres and native");
            }
            return read(nameOrFile, file);
        }
        if (!Files.exists(nativeFile())) {
            throw new BadInputException(
                    "there is no native cost profile in " + nativeFile() + " yet: run 'tuplock calibrate' first");
        }
        return read(NATIVE, nativeFile());
    }

    /** Where the profile measured on this machine is kept. */
    public static Path nativeFile() {
        String configured = Objects.requireNonNullElse(System.getenv("XDG_CONFIG_HOME"), "");
        String home = Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        Path folder = configured.isEmpty() ? Path.of(home, ".config") : Path.of(configured);
        return folder.resolve("tuplock").resolve("native.csv");
    }

    private static CostProfile read(String name, Path file) {
        return parse(file.toString(), TextFiles.readLeniently(file, MAX_FILE_MEBIBYTES))
                .named(name);
    }

    /** Reads a profile's text. A step that it leaves out costs what it does in {@code postgres}. */
    public static CostProfile parse(String name, String text) {
        return postgres().named(name).with(CostFile.parse(name, text));
    }

    /** The profile that {@link #asMap} came from. */
    public static CostProfile of(String name, Map<String, Double> nanos) {
        CostProfile profile = postgres().named(name);
        for (Map.Entry<String, Double> entry : nanos.entrySet()) {
            profile = profile.with(entry.getKey(), entry.getValue());
        }
        return profile;
    }

    public String name() {
        return name;
    }

    public CostProfile named(String newName) {
        return new CostProfile(newName, costs);
    }

    public List<Cost> costs() {
        return List.copyOf(costs.values());
    }

    public Map<String, Double> asMap() {
        Map<String, Double> nanos = new LinkedHashMap<>();
        costs.forEach((step, cost) -> nanos.put(step, cost.nanos()));
        return nanos;
    }

    /** The price under a name as profiles write it. A variant's step that has none is free. */
    public double nanos(String step) {
        Cost cost = costs.get(checkedName(step));
        return cost == null ? 0 : cost.nanos();
    }

    public double nanos(Step step) {
        return nanos(step.label());
    }

    public double nanos(MachineCost cost) {
        return nanos(cost.label());
    }

    /** How long a flush of the log takes. */
    public Duration flushLatency() {
        return Duration.ofNanos(Math.round(nanos(MachineCost.WAL_FLUSH)));
    }

    public CostProfile withFlushLatency(Duration latency) {
        return with(MachineCost.WAL_FLUSH.label(), (double) latency.toNanos());
    }

    public CostProfile with(String step, double nanos) {
        return with(List.of(new Cost(checkedName(step), nanos, "set", "")));
    }

    /** Applies a {@code NAME=NS} from the command line. */
    public CostProfile withOverride(String assignment) {
        String[] parts = assignment.split("=", 2);
        if (parts.length < 2) {
            throw new BadInputException("'" + assignment + "' is not NAME=NS, such as page_lock=20");
        }
        String step = checkedName(parts[0]);
        return with(step, Cost.parseNanos(step, parts[1].strip()));
    }

    public CostProfile with(List<Cost> changes) {
        Map<String, Cost> changed = new LinkedHashMap<>(costs);
        changes.forEach(cost -> changed.put(cost.name(), cost));
        return new CostProfile(name, changed);
    }

    /** The text of a file that gives this profile back, under a comment. */
    public String toText(String comment) {
        return CostFile.format(comment, costs());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CostProfile profile && name.equals(profile.name) && costs.equals(profile.costs);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, costs);
    }

    static String checkedName(String written) {
        String step = written.strip().toLowerCase(Locale.ROOT);
        if (!BUILT_IN.contains(step) && !VARIANT_STEP.matcher(step).matches()) {
            throw new BadInputException("there is no step '" + written.strip() + "'; the steps are "
                    + String.join(", ", BUILT_IN) + ", and " + VARIANT_PREFIX + "NAME for a variant's own");
        }
        return step;
    }
}
