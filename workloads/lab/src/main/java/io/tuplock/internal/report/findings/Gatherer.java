package io.tuplock.internal.report.findings;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results;
import io.tuplock.internal.results.Results.Group;
import io.tuplock.internal.results.ResultsJson;
import io.tuplock.internal.sweep.Shard;
import io.tuplock.internal.sweep.Sweep;
import io.tuplock.internal.sweep.SweepFolder;
import io.tuplock.internal.sweep.SweepPoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects results, joins those that belong together, and notes what is missing. */
final class Gatherer {
    private static final int MOST_NAMED = 12;

    private final Map<List<Object>, Site> sites = new LinkedHashMap<>();
    private final List<List<SweepFolder>> sweeps = new ArrayList<>();
    private final Set<String> varied = new LinkedHashSet<>();
    private final Set<List<String>> commands = new LinkedHashSet<>();
    private final Set<String> machines = new LinkedHashSet<>();
    private final List<String> gaps = new ArrayList<>();

    void read(Path path) {
        if (SweepFolder.isManifest(path)) {
            addShard(SweepFolder.open(path.resolveSibling("")));
        } else if (!Files.isDirectory(path)) {
            add(path.toString(), ResultsJson.read(path));
        } else if (SweepFolder.holdsASweep(path)) {
            addShard(SweepFolder.open(path));
        } else {
            contentsOf(path).forEach(this::read);
        }
    }

    private static List<Path> contentsOf(Path folder) {
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> found = listing.filter(path -> Files.isDirectory(path)
                            ? SweepFolder.holdsASweep(path)
                            : path.toString().toLowerCase(Locale.ROOT).endsWith(".json"))
                    .sorted()
                    .toList();
            if (found.isEmpty()) {
                throw new BadInputException(folder + ": holds neither a sweep nor a .json file of results");
            }
            return found;
        } catch (IOException e) {
            throw new BadInputException(folder + ": cannot be read", e);
        }
    }

    void add(String name, Results results) {
        commands.add(results.command());
        if (!results.complete()) {
            gaps.add(name + " is incomplete: it holds only the runs that had ended.");
        }
        addSites(results, Map.of());
    }

    private void addShard(SweepFolder folder) {
        sweeps.stream()
                .filter(shards -> shards.get(0).sweep().sameAs(folder.sweep()))
                .findFirst()
                .ifPresentOrElse(shards -> shards.add(folder), () -> sweeps.add(new ArrayList<>(List.of(folder))));
    }

    /** Reads in the order of the points, so that the outcome does not depend on how they were split. */
    private void addSweep(List<SweepFolder> shards) {
        Sweep sweep = shards.get(0).sweep();
        if (!commands.add(sweep.command())) {
            throw new BadInputException(
                    shards.get(0).path() + " has the same options as another sweep here, but other input files");
        }
        sweep.axes().forEach(axis -> varied.add(axis.name()));
        List<SweepPoint> missing = new ArrayList<>();
        for (SweepPoint point : sweep.points()) {
            shards.stream()
                    .map(folder -> folder.read(point))
                    .flatMap(Optional::stream)
                    .findFirst()
                    .ifPresentOrElse(results -> addSites(results, point.values()), () -> missing.add(point));
        }
        if (!missing.isEmpty()) {
            gaps.add(describe(missing, sweep));
        }
    }

    private static String describe(List<SweepPoint> missing, Sweep sweep) {
        List<String> shards = missing.stream()
                .map(point -> Shard.of(point, sweep.shards()))
                .distinct()
                .sorted((a, b) -> Integer.compare(a.number(), b.number()))
                .map(Shard::label)
                .toList();
        String from = sweep.shards() == 1 ? "" : ", from shard" + (shards.size() == 1 ? " " : "s ") + some(shards);
        return missing.size() + " of the sweep's " + sweep.points().size() + " points "
                + (missing.size() == 1 ? "is" : "are") + " missing" + from + ": "
                + some(missing.stream().map(SweepPoint::label).toList()) + ".";
    }

    private static String some(List<String> names) {
        String more = names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : "";
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", ")) + more;
    }

    private void addSites(Results results, Map<String, String> values) {
        if (results.machine() != null) {
            machines.add(results.machine());
        }
        for (Group group : results.groups()) {
            Result first = group.baseline();
            Map<String, String> settings = new LinkedHashMap<>(first.settings());
            settings.putAll(values);
            Group placed = new Group(group.results().stream()
                    .map(each -> each.withSettings(values))
                    .toList());
            List<CostCase> experiments = results.experiments().stream()
                    .filter(each -> each.standsBeside(first))
                    .map(each -> each.withSettings(settings))
                    .toList();
            sites.merge(
                    List.of(first.engine(), first.workload(), settings),
                    new Site(placed, results.tolerancePercent(), experiments),
                    Site::merge);
        }
    }

    Findings finish(@Nullable String baseline) {
        sweeps.forEach(this::addSweep);
        if (sites.isEmpty()) {
            throw new BadInputException(("there are no results to report. " + String.join(" ", gaps)).strip());
        }
        Map<List<Object>, List<Site>> byPanel = new LinkedHashMap<>();
        for (Site found : sites.values()) {
            Site site = baseline == null ? found : found.against(baseline);
            Result first = site.baseline();
            byPanel.computeIfAbsent(List.of(first.engine(), first.workload(), first.name()), key -> new ArrayList<>())
                    .add(site);
        }
        return new Findings(
                byPanel.values().stream().map(each -> Panel.of(each, varied)).toList(),
                List.copyOf(commands),
                List.copyOf(machines),
                List.copyOf(gaps));
    }
}
