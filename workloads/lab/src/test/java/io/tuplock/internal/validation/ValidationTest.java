package io.tuplock.internal.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.tuplock.internal.cost.CostProfile;
import io.tuplock.internal.text.Document;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidationTest {
    private static final CostProfile SHIPPED = CostProfile.postgres();

    @Test
    void theFitFindsTheCostsOfAKnownMachineFromItsOneClientPoints() {
        CostProfile truth = SHIPPED.with("statement", 20_000)
                .with("server_round_trip", SHIPPED.nanos("server_round_trip") / 2)
                .with("client_round_trip", SHIPPED.nanos("client_round_trip") / 2);

        Map<String, Double> fitted = Fit.costs(
                SHIPPED,
                Fit.excessNanos(modelled(Fit.ONE_TRIP, truth), modelled(Fit.ONE_TRIP, SHIPPED)),
                Fit.excessNanos(modelled(Fit.THREE_TRIPS, truth), modelled(Fit.THREE_TRIPS, SHIPPED)));

        assertThat(fitted)
                .hasSize(3)
                .allSatisfy((step, nanos) -> assertThat(nanos).isCloseTo(truth.nanos(step), withinPercentage(3)));
    }

    /** A rival that commits while the executor starts is a conflict. */
    @Test
    void aStatementsOwnCostFallsAfterItsSnapshot() {
        Point point = new Point(ValidationLoad.AUTOCOMMIT, 8);

        assertThat(modelled(point, SHIPPED.with("statement", 100_000)).conflictShare())
                .isGreaterThan(
                        2 * modelled(point, SHIPPED.with("bind", 100_000)).conflictShare());
    }

    @Test
    void aWokenBackendShowsItsWaitEventUntilItHasACore() {
        Observation seen = modelled(new Point(ValidationLoad.AUTOCOMMIT, 8), SHIPPED);

        // Two cores can run no more than two of the eight, and the client threads need their share.
        assertThat(seen.waits().get("Client:ClientRead")).isBetween(0.75, 0.9);
    }

    @Test
    void samplesCountOnlyWhileEveryClientIsThere() {
        List<String> samples = List.of("", "Lock:tuple", "running Lock:tuple", "Client:ClientRead Lock:tuple");

        assertThat(WaitSamples.shares(samples, 2))
                .containsOnly(entry("Client:ClientRead", 0.25), entry("Lock:tuple", 0.5));
    }

    @ParameterizedTest
    @CsvSource({
        "host=h dbname=mine, host=h dbname=mine dbname=scratch",
        "postgresql://me@h/mine, postgresql://me@h/mine?dbname=scratch",
        "postgres://h?sslmode=disable, postgres://h?sslmode=disable&dbname=scratch"
    })
    void theScratchDatabaseTakesThePlaceOfTheUsers(String given, String used) {
        assertThat(RealPostgres.withDatabase(given, "scratch")).isEqualTo(used);
    }

    @Test
    void missesAreCountedAndFittedPointsAreNotCredited() {
        Accuracy.Row missed = row(ValidationLoad.BLOCK_1, 8, seen(130, 0.21));
        List<Accuracy.Row> rows = List.of(
                row(ValidationLoad.AUTOCOMMIT, 1, seen(100, 0.1)),
                row(ValidationLoad.AUTOCOMMIT, 2, seen(76, 0.051)),
                missed);
        Document page = Document.plain();

        AccuracyText.write(new Accuracy(1, "18.6", 2, 2, Map.of("statement", 9.0), rows), page);

        assertThat(missed.margin()).isCloseTo(2.776 * Math.sqrt(250.0 / 5), within(0.01));
        assertThat(page.toString())
                .contains("As shipped, throughput is within 25% at 2 of 3 points")
                .contains("Fitted, throughput is within 25% at 1 of 2 points")
                .contains("within a factor of 2 at 1 of 2 points")
                .contains("+30%", "--cost statement=9");
    }

    private static Accuracy.Row row(ValidationLoad scenario, int clients, Observation model) {
        List<Observation> real = DoubleStream.of(80, 90, 100, 110, 120)
                .mapToObj(tps -> seen(tps, 0.1))
                .toList();
        return new Accuracy.Row(scenario, clients, real, model, model, model);
    }

    private static Observation seen(double tps, double conflictShare) {
        return new Observation(tps, conflictShare, 1, Map.of());
    }

    private static Observation modelled(Point point, CostProfile costs) {
        return OwnRuns.modelled(point, 2, costs, Duration.ofMillis(60), 1);
    }
}
