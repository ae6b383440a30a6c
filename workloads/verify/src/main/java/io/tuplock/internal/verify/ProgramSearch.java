package io.tuplock.internal.verify;

import io.tuplock.internal.explore.DivergedException;
import io.tuplock.internal.explore.Grain;
import io.tuplock.internal.explore.RandomWalk;
import io.tuplock.internal.explore.Strategy;
import io.tuplock.internal.explore.TreeSearch;
import io.tuplock.internal.scenario.Execution;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.ProgramGenerator;
import io.tuplock.internal.scenario.ProgramGenerator.Program;
import io.tuplock.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Runs one share of the generated programs. A program that reaches a new branch of the variant, or a new kind of
 * conflict, is kept, and many of the later ones are changed copies of those that were kept.
 */
final class ProgramSearch {
    static final String NAME = "generated";

    /** The shares run side by side. Their number is fixed, so that the result does not depend on the machine. */
    static final int SHARES = 4;

    /** A program runs once, and again while it has taken fewer steps than this: so small ones get many schedules. */
    private static final int STEPS_PER_PROGRAM = 1_500;

    /** Many times what a complete search of one takes under master. */
    private static final int STEPS_PER_SMALL_PROGRAM = 50_000;

    /** Past a byte, and past a thousand: the limits that people are apt to build in. */
    private static final int[] LARGE_SIZES = {270, 1_100};

    private static final int PROGRAMS_PER_SMALL_ONE = 4;
    private static final int PROGRAMS_PER_ONE_WITH_TWO_QUEUES = 12;
    private static final int LARGE_KINDS = 12;
    private static final int PROGRAMS_PER_LARGE_ONE = 40;
    private static final int KEPT_AGAIN_FOR_A_BRANCH = 20;

    /** What a share came to. */
    record Tally(long programs, long schedules, long aborts, boolean drewAtRandom, Optional<Finding> finding) {
        static final Tally NONE = new Tally(0, 0, 0, false, Optional.empty());

        Tally plus(Tally other) {
            return new Tally(
                    programs + other.programs,
                    schedules + other.schedules,
                    aborts + other.aborts,
                    drewAtRandom || other.drewAtRandom,
                    finding.or(other::finding));
        }
    }

    private final JobRunner runner;
    private final Coverage.Copy variant;
    private final Premises premises;
    private final int share;
    private final ProgramGenerator programs;
    private final RandomWalk walk;
    private final SplittableRandom seeds;
    private final List<Program> kept = new ArrayList<>();
    private final Set<Object> cases = new HashSet<>();
    private Tally tally = Tally.NONE;

    ProgramSearch(JobRunner runner, Coverage.Copy variant, Premises premises, long seed, int share) {
        this.runner = runner;
        this.variant = variant;
        this.premises = premises;
        this.share = share;
        programs = new ProgramGenerator(seed * SHARES + share);
        seeds = new SplittableRandom(seed * SHARES + share).split();
        walk = new RandomWalk(~(seed * SHARES + share));
    }

    /** The small programs come first and the large ones last, since a fault is easier to read in a small one. */
    Tally search(int count) {
        int small = Math.min(
                count / PROGRAMS_PER_SMALL_ONE, (ProgramGenerator.SMALL_PROGRAMS + SHARES - 1 - share) / SHARES);
        int large = Math.min(count / PROGRAMS_PER_LARGE_ONE, LARGE_SIZES.length * LARGE_KINDS / SHARES);
        for (int made = 0; made < count && tally.finding.isEmpty(); made++) {
            runner.noteShareDone((double) made / count);
            int nth = (made - (count - large)) * SHARES + share;
            if (made < small) {
                run(
                        programs.small(made * SHARES + share),
                        TreeSearch.reduced(TreeSearch.UNBOUNDED, Grain.COARSE),
                        STEPS_PER_SMALL_PROGRAM,
                        true);
            } else if (made >= count - large) {
                run(programs.large(nth, LARGE_SIZES[nth / LARGE_KINDS]), RandomWalk.prompt(), 0, false);
            } else if (made >= count - large - count / PROGRAMS_PER_ONE_WITH_TWO_QUEUES) {
                run(programs.twoQueues(), walk, 3 * STEPS_PER_PROGRAM, false);
            } else {
                boolean fresh = kept.isEmpty() || !programs.oneIn(3);
                run(fresh ? programs.next() : programs.mutate(programs.pick(kept)), walk, STEPS_PER_PROGRAM, true);
                walk.drawTemper();
            }
        }
        return tally;
    }

    private void run(Program program, Strategy schedules, int steps, boolean mayKeep) {
        Scenario scenario = program.scenario(NAME).with(premises.withSeed(seeds.nextLong()));
        int casesBefore = cases.size();
        int branchesBefore = variant.probesHit();
        long until = runner.steps() + steps;
        tally = tally.plus(new Tally(1, 0, 0, false, Optional.empty()));
        try {
            runner.sweep(scenario, variant, schedules, Integer.MAX_VALUE, run -> add(run) && runner.steps() < until);
        } catch (DivergedException e) {
            tally = tally.plus(new Tally(0, 0, 0, false, Optional.of(Finding.diverged(scenario, e))));
        }
        int weight =
                variant.probesHit() > branchesBefore ? KEPT_AGAIN_FOR_A_BRANCH : cases.size() > casesBefore ? 1 : 0;
        for (int i = 0; i < weight && mayKeep; i++) {
            kept.add(program);
        }
    }

    private boolean add(Execution run) {
        cases.addAll(run.judge().cases());
        tally = tally.plus(new Tally(
                0,
                1,
                run.judge().abortedOnPurpose() ? 1 : 0,
                run.runtime().drewAtRandom(),
                run.fault().map(fault -> new Finding(run.scenario(), run.schedule(), fault))));
        return tally.finding.isEmpty();
    }
}
