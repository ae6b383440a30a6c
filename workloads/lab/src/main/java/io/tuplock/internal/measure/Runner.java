package io.tuplock.internal.measure;

import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.runtime.Proc;
import io.tuplock.internal.sim.StallException;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Loads a fresh engine in this JVM, gives the clients their turns, and checks what they left. */
final class Runner {
    /** Transactions for each client at the start of a turn, in which they fall out of step and queues form again. */
    private static final int SETTLING = 2;

    private final Stage stage;
    private final long usualPages;
    private final Watchdog watchdog = new Watchdog(Watchdog.PATIENCE);

    /** Whose code is running. */
    private volatile List<RunSpec> suspects;

    /** What is done between loading the tables and checking them. It gives a harvest for each spec. */
    private interface Programme {
        List<Harvest> play(Workload.Loaded loaded, Supplier<Harvest> newHarvest, Turns turn);
    }

    private interface Turns {
        void take(RunSpec spec, Harvest harvest, VariantTurn.Kind kind);
    }

    private Runner(Stage stage, RunSpec first, long usualPages) {
        this.stage = stage;
        this.usualPages = usualPages;
        suspects = List.of(first);
    }

    static Run alone(Stage stage, RunSpec spec, Pulse pulse) throws InterruptedException {
        Programme programme = (loaded, newHarvest, turn) -> {
            Harvest harvest = newHarvest.get();
            turn.take(spec, harvest, VariantTurn.Kind.WHOLE);
            return List.of(harvest);
        };
        return new Runner(stage, spec, 0).run(List.of(spec), pulse, programme).get(0);
    }

    /** In a pass, each arm takes one turn. The order is drawn for one pass, and reversed for the next. */
    static List<Run> inTurns(Stage stage, List<RunSpec> specs, long usualPages) throws InterruptedException {
        RunSpec first = specs.get(0);
        Conditions whole = first.conditions();
        Length settling = new Length.InAll((long) SETTLING * whole.clients());
        Programme programme = (loaded, newHarvest, turn) -> {
            turn.take(
                    first.withConditions(whole.lasting(whole.warmUp(), Length.none())),
                    newHarvest.get(),
                    VariantTurn.Kind.AGEING);
            List<Harvest> harvests =
                    Stream.generate(newHarvest).limit(specs.size()).toList();
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, specs.size()).boxed().toList());
            Random random = new Random(new SplittableRandom(first.seed()).nextLong());
            TurnLengths turns = new TurnLengths(whole.length(), whole.clients());
            for (int pass = 0; turns.hasNext(); pass++) {
                if (pass % 2 == 0) {
                    Collections.shuffle(order, random);
                } else {
                    Collections.reverse(order);
                }
                Length part = turns.next(harvests);
                VariantTurn.Kind kind =
                        part instanceof Length.EachClient ? VariantTurn.Kind.WHOLE : VariantTurn.Kind.SHORT;
                long draws = random.nextLong();
                for (int i : order) {
                    loaded.drawTogether(draws);
                    turn.take(specs.get(i).withConditions(whole.lasting(settling, part)), harvests.get(i), kind);
                }
            }
            return harvests;
        };
        return new Runner(stage, first, usualPages).run(specs, Pulse.NONE, programme);
    }

    private List<Run> run(List<RunSpec> specs, Pulse pulse, Programme programme) throws InterruptedException {
        try {
            return watchdog.watch(() -> loadPlayAndCheck(specs, pulse, programme));
        } catch (BadInputException e) {
            throw e;
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            throw explain(e, specs);
        }
    }

    private List<Run> loadPlayAndCheck(List<RunSpec> specs, Pulse pulse, Programme programme) {
        RunSpec first = specs.get(0);
        Engine.Options options = first.conditions().limits().engineOptions();
        try (Engine engine = new Engine(stage.runtime(), first.variant().create(), options)) {
            Proc setUp = stage.runtime().newProc("set-up");
            Workload.Loaded loaded = first.workload().load(engine, setUp);
            Map<VariantChoice, Variant> variants = new HashMap<>();
            List<Harvest> harvests = programme.play(
                    loaded, () -> new Harvest(new Timeline(engine.storage(), pulse)), (spec, harvest, kind) -> {
                        suspects = List.of(spec);
                        engine.useVariant(variants.computeIfAbsent(spec.variant(), VariantChoice::create));
                        watchdog.during(
                                new VariantTurn(
                                        stage,
                                        engine,
                                        loaded,
                                        spec,
                                        setUp.nanoTime(),
                                        kind == VariantTurn.Kind.AGEING ? usualPages : 0),
                                turn -> turn.run(harvest, kind));
                    });
            suspects = specs;
            List<String> faults = engine.faults();
            if (!faults.isEmpty()) {
                throw new CheckFailedException("the heap is not sound: " + String.join("; ", faults));
            }
            loaded.check();
            harvests.forEach(harvest -> harvest.figures.putAll(loaded.figures()));
            return IntStream.range(0, specs.size())
                    .mapToObj(i -> harvests.get(i).sumUp(specs.get(i)))
                    .toList();
        }
    }

    private RuntimeException explain(Throwable failure, List<RunSpec> specs) {
        if (failure instanceof TuplockException e && e.sqlState().equals(SqlState.OUT_OF_MEMORY)) {
            return new BadInputException(e.getMessage() + "; raise --max-memory, or vacuum more often", e);
        } else if (failure instanceof TuplockException e && e.sqlState().equals(SqlState.PROGRAM_LIMIT_EXCEEDED)) {
            return new BadInputException(String.valueOf(e.getMessage()), e);
        }
        boolean foreseen = failure instanceof CheckFailedException || failure instanceof StallException;
        StackTraceElement[] frames = failure.getStackTrace();
        String place = Watchdog.usersFrame(frames)
                .or(() -> Stream.of(frames).findFirst())
                .map(frame -> ", in " + frame)
                .orElse("");
        RunSpec first = specs.get(0);
        String run = specs.size() == 1
                ? "to repeat it, give this variant and your other options to run --engine "
                        + stage.kind().label() + " --seed " + first.seed()
                : "on a table that the arms shared";
        return new CheckFailedException(
                suspects.stream().map(spec -> spec.variant().name()).collect(Collectors.joining(" or "))
                        + " failed on " + first.workload().name() + " (" + run + "): "
                        + (foreseen ? failure.getMessage() : failure + place),
                failure);
    }
}
