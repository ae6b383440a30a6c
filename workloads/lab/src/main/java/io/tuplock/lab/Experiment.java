package io.tuplock.lab;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Plan;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.measure.VariantChoice;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Arms to compare, and what they have in common. Immutable: each method but {@link #run} returns a new one.
 *
 * <pre>{@code
 * Change change = Experiment.of(Setup.of(Options.WORKLOAD, "high-contention"))
 *         .arm("master")
 *         .arm("mine", Patient::new)
 *         .arm("indexed", Setup.of(Options.INDEX, true))
 *         .run()
 *         .change("mine");
 * }</pre>
 *
 * <p>The first arm is the baseline. With no arms, those of {@link Options#VARIANTS} are compared.
 */
public final class Experiment {
    private final Setup common;
    private final List<ArmDesign> arms;

    private Experiment(Setup common, List<ArmDesign> arms) {
        this.common = common;
        this.arms = arms;
    }

    public static Experiment of(Setup common) {
        return new Experiment(common, List.of());
    }

    /** Sets an option for all arms, but for those that set it themselves. */
    public <T> Experiment with(Option<T> option, T value) {
        return with(Setup.of(option, value));
    }

    public Experiment with(Setup more) {
        return new Experiment(common.with(more), arms);
    }

    /** Adds an arm that has a variant's name, and runs it. See {@link io.tuplock.variant.Variants#factory}. */
    public Experiment arm(String variant) {
        return add(ArmDesign.ofVariant(variant));
    }

    /**
     * Adds an arm that runs a variant of one's own. The factory must give a fresh instance each time.
     *
     * <p>On threads each run has a JVM of its own, which cannot be given the factory and calls the class's constructor
     * instead. There the class must have one constructor, without arguments, and the factory may set no field. Give it
     * settings through {@link io.tuplock.variant.Variants#withParameters}.
     */
    public Experiment arm(String name, Supplier<Variant> variant) {
        return add(new ArmDesign(name, Setup.none(), VariantChoice.of(variant)));
    }

    /** Adds an arm with options of its own. They follow the common ones, and so override or add to them. */
    public Experiment arm(String name, Setup own) {
        return add(new ArmDesign(name, own, null));
    }

    /**
     * Makes the runs, and judges them. If the thread is interrupted, the outcome holds the runs that had ended.
     *
     * @throws IllegalArgumentException if the options do not fit together, or a file or a server will not do
     * @throws RuntimeException if a run fails its checks; the message names the variant and the fault
     */
    public Outcome run() {
        return new Outcome(Comparison.run(plan(), Progress.NONE));
    }

    /** The arguments of {@code tuplock compare} that make this experiment, but for passwords. A factory goes by its variant's name. */
    public List<String> arguments() {
        List<String> words = new ArrayList<>(common.arguments());
        arms.forEach(arm -> words.addAll(List.of("--arm", (arm.name() + ": " + arm.typed()).strip())));
        return words;
    }

    /** Checks every option, so that nothing is refused once the runs have begun. */
    Plan plan() {
        return new ExperimentPlanner(common, arms, Pulse.NONE).comparison(arguments());
    }

    /** The plan of a single run, with no arm to compare it with. */
    Plan planOneRun(Pulse pulse) {
        return new ExperimentPlanner(common, arms, pulse).oneRun(arguments());
    }

    private Experiment add(ArmDesign arm) {
        return new Experiment(
                common, Stream.concat(arms.stream(), Stream.of(arm)).toList());
    }
}
