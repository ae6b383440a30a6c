package io.tuplock.internal.verify;

import io.tuplock.internal.scenario.BuiltInScenarios;
import io.tuplock.internal.scenario.Premises;
import io.tuplock.internal.scenario.Scenario;
import io.tuplock.internal.table.PostgresBug;
import io.tuplock.internal.verify.Jobs.Job;
import io.tuplock.internal.verify.ProgramSearch.Tally;
import io.tuplock.variant.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Carries out one {@link SearchRequest}: its scenarios, then its generated programs, then what follows from them. */
record Verifier(
        Jobs jobs, Supplier<Variant> variant, Coverage coverage, Depth depth, Premises premises, boolean shrinks) {

    SearchResult verify(List<Scenario> scenarios, int programs, Consumer<Report> listener) {
        Supplier<Variant> probed = coverage.copy();
        List<Job<Report>> searches = scenarios.stream()
                .map(scenario ->
                        jobs.submit(scenario.name(), runner -> new Searcher(runner, probed, depth, scenario).search()))
                .toList();
        List<Job<Tally>> shares = IntStream.range(0, Math.min(programs, ProgramSearch.SHARES))
                .mapToObj(share -> generate(share, programs))
                .toList();

        List<Report> reports = new ArrayList<>();
        Tally total = Tally.NONE;
        for (int i = 0; i < searches.size() && total.finding().isEmpty(); i++) {
            Report report = jobs.await(searches.get(i));
            reports.add(report);
            listener.accept(report);
            total = total.plus(
                    new Tally(0, report.schedules(), report.aborts(), report.drewAtRandom(), report.finding()));
        }
        for (int i = 0; i < shares.size() && total.finding().isEmpty(); i++) {
            total = total.plus(jobs.await(shares.get(i)));
        }
        jobs.cancelAll();

        boolean passed = total.finding().isEmpty();
        return new SearchResult(
                variant.get(),
                depth,
                premises,
                List.copyOf(reports),
                total.programs(),
                total.schedules(),
                total.aborts(),
                total.drewAtRandom(),
                passed ? coverage.linesMissed() : Optional.empty(),
                passed && premises.bugs().isEmpty() ? onPostgres(reports) : List.of(),
                total.finding().map(found -> explain(found, variant)));
    }

    private Job<Tally> generate(int share, int programs) {
        int count = (programs + ProgramSearch.SHARES - 1 - share) / ProgramSearch.SHARES;
        Coverage.Copy copy = coverage.copy();
        return jobs.submit(
                ProgramSearch.NAME,
                runner -> new ProgramSearch(runner, copy, premises, depth.seed(), share).search(count));
    }

    /** Searches the user's scenarios again as the real server would run them: under master, with each of its bugs. */
    private List<Counterexample> onPostgres(List<Report> reports) {
        List<Scenario> exposed = reports.stream()
                .filter(report -> report.usedKeyShare() && BuiltInScenarios.isUsersSql(report.scenario()))
                .map(Report::scenario)
                .filter(scenario ->
                        under(Set.copyOf(PostgresBugs.inPostgres18()), scenario).isPresent())
                .toList();
        return PostgresBugs.inPostgres18().stream()
                .flatMap(bug -> exposed.stream()
                        .flatMap(scenario -> under(Set.of(bug), scenario).stream())
                        .limit(1))
                .map(found -> explain(found, Searcher.MASTER))
                .toList();
    }

    private Optional<Finding> under(Set<PostgresBug> bugs, Scenario scenario) {
        Scenario buggy = scenario.with(scenario.premises().withBugs(bugs));
        return jobs.run(
                        scenario.name() + ", as on PostgreSQL 18",
                        runner -> new Searcher(runner, Searcher.MASTER, depth, buggy).search())
                .finding()
                .filter(found -> !found.fault().kind().isAnswer());
    }

    private Counterexample explain(Finding found, Supplier<Variant> under) {
        return jobs.run(found.scenario().name() + ", shrinking", runner -> {
            Shrinker shrinker = new Shrinker(runner, under, depth, found.fault().kind());
            Finding finding = shrinks ? shrinker.shrink(found) : found;
            return new Counterexample(
                    finding,
                    shrinks ? Replay.of(finding, under, runner).story() : "",
                    shrinks ? shrinker.export(found.scenario()) : Optional.empty());
        });
    }
}
