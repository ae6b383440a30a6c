package io.tuplock.internal.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.compare.Comparison;
import io.tuplock.internal.compare.Progress;
import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.labaccess.Lab;
import io.tuplock.internal.measure.Pulse;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Run;
import io.tuplock.internal.text.Validated;
import io.tuplock.lab.Experiment;
import io.tuplock.lab.Options;
import io.tuplock.lab.Setup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValidationTest {
    private static final CostProfile SHIPPED = CostProfile.postgres();

    @Test
    void theFitFindsTheCostsOfAKnownMachineFromItsOneClientPoints() {
        CostProfile truth = SHIPPED.with("statement", 40_000)
                .with("server_round_trip", SHIPPED.nanos("server_round_trip") * 1.5)
                .with("client_round_trip", SHIPPED.nanos("client_round_trip") * 1.5);

        Map<String, Double> fitted =
                Fit.costs(SHIPPED, point -> modelled(point, truth), point -> modelled(point, SHIPPED));

        assertThat(fitted)
                .hasSize(3)
                .allSatisfy((step, nanos) -> assertThat(nanos).isCloseTo(truth.nanos(step), withinPercentage(5)));
    }

    /** A rival that commits while the executor starts is a conflict. */
    @Test
    void aStatementsOwnCostFallsAfterItsSnapshot() {
        Validation.Point point = new Validation.Point(ValidationLoad.AUTOCOMMIT, 8);

        assertThat(modelled(point, SHIPPED.with("statement", 100_000)).conflictShare())
                .isGreaterThan(
                        2 * modelled(point, SHIPPED.with("bind", 100_000)).conflictShare());
    }

    @Test
    void aWokenBackendShowsItsWaitEventUntilItHasACore() {
        Result seen = modelled(new Validation.Point(ValidationLoad.AUTOCOMMIT, 8), SHIPPED);

        // Two cores can run no more than two of the eight, and the client threads need their share.
        assertThat(seen.figure(Run.WAIT_SHARE + "Client:ClientRead")).isBetween(0.6, 0.9);
    }

    @Test
    void aVerdictIsCalledValidatedOnlyWhereThereAreMeasurements() {
        assertThat(Effect.all().stream().map(Effect::variant)).hasSameElementsAs(Validated.VARIANTS);
        assertThat(Effect.all().stream()
                        .mapToInt(effect -> effect.load().clients())
                        .max())
                .hasValue(Validated.MOST_CLIENTS);

        Validation.Point crowd = new Validation.Point(ValidationLoad.AUTOCOMMIT, 51);
        assertThat(Validated.sentence(List.of(modelled(Fit.POINTS.get(0), SHIPPED))))
                .contains("inside");
        assertThat(Validated.sentence(List.of(modelled(crowd, SHIPPED.with("bind", 1)))))
                .contains("outside", "over 50 clients and other costs");
    }

    private static Result modelled(Validation.Point point, CostProfile costs) {
        Setup setup =
                point.setup(Duration.ofMillis(60)).with(Options.ENGINE, "sim").with(Options.CORES, 2);
        for (String step : List.of("statement", "bind", "server_round_trip", "client_round_trip")) {
            setup = setup.with(Options.COST, step + "=" + Math.round(costs.nanos(step)));
        }
        return Comparison.run(Lab.planOneRun(Experiment.of(setup), Pulse.NONE), Progress.NONE)
                .results()
                .get(0);
    }
}
