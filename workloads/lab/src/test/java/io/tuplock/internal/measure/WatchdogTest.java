package io.tuplock.internal.measure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tuplock.internal.backend.Backend;
import io.tuplock.internal.backend.Engine;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.sim.SimConfig;
import io.tuplock.internal.teller.Tellers;
import io.tuplock.internal.workload.CheckFailedException;
import io.tuplock.internal.workload.Workload;
import io.tuplock.model.Isolation;
import io.tuplock.model.LockMode;
import io.tuplock.variant.Variants;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchdogTest {
    private final Watchdog watchdog = new Watchdog(Duration.ofMillis(200));
    private Stage stage = new ThreadsStage(1, Duration.ZERO);
    private final CountDownLatch testEnded = new CountDownLatch(1);

    @AfterEach
    void letTheBackendsGo() {
        testEnded.countDown();
    }

    @Test
    void backendsThatAllWaitAreReportedWithWhoWaitsForWhom() {
        Engine engine = new Engine(stage.runtime(), Variants.create("master"));
        List<Backend> both = List.of(holder(engine, "alice", 1), holder(engine, "bob", 2));

        assertThatThrownBy(() -> watch(engine, 0, turn -> {
                    both.forEach(backend -> engine.runtime()
                            .start(
                                    backend.proc(),
                                    () -> backend.lockTable(3 - backend.pid(), LockMode.EXCLUSIVE, true)));
                    engine.runtime().join();
                }))
                .isInstanceOf(CheckFailedException.class)
                .hasMessageContainingAll("stalled", "alice waits for", "behind bob");
        both.forEach(Backend::terminate);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void aVariantThatBlocksOrLoopsByItselfIsReportedWithItsLine(boolean modelled, boolean loops) {
        stage = modelled ? new ModelledStage(new SimConfig(4, 1, CostProfile.postgres(), 1)) : stage;
        Engine engine = new Engine(stage.runtime(), new researcher.Blocking(testEnded, loops));

        assertThatThrownBy(() -> watch(
                        engine,
                        4,
                        turn -> turn.run(
                                new Harvest(new Timeline(engine.storage(), Pulse.NONE)), VariantTurn.Kind.WHOLE)))
                .isInstanceOf(CheckFailedException.class)
                .hasMessageContainingAll("Blocking.java", "does the variant loop, or block");
    }

    private void watch(Engine engine, int clients, Consumer<VariantTurn> body) throws InterruptedException {
        Conditions conditions = new Conditions(
                clients,
                Length.none(),
                new Length.EachClient(1),
                Duration.ZERO,
                0,
                Duration.ZERO,
                Duration.ZERO,
                new Conditions.Limits(1 << 26, 3, Duration.ofMillis(1)));
        RunSpec spec = new RunSpec(Tellers.HIGH_CONTENTION, VariantChoice.typed("master"), conditions, 1);
        Workload.Loaded loaded = clients == 0
                ? null
                : spec.workload().load(engine, engine.runtime().newProc("set-up"));
        watchdog.watch(() -> {
            watchdog.during(new VariantTurn(stage, engine, loaded, spec, 0, 0), body);
            return "ended";
        });
    }

    private static Backend holder(Engine engine, String name, int table) {
        Backend backend = engine.connect(engine.runtime().newProc(name));
        backend.timeouts().deadlockNanos = Duration.ofDays(1).toNanos();
        backend.block().begin(Isolation.READ_COMMITTED);
        backend.startStatement();
        backend.lockTable(table, LockMode.EXCLUSIVE, true);
        return backend;
    }
}
