package io.tuplock.internal.report.findings;

import io.tuplock.internal.results.Results;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a report tells.
 *
 * @param commands the arguments of each {@code tuplock} command that it comes from
 * @param machines where its measured figures were taken
 * @param gaps a sentence for each thing that is missing
 */
public record Findings(List<Panel> panels, List<List<String>> commands, List<String> machines, List<String> gaps) {
    public static Findings of(Results results) {
        Gatherer gatherer = new Gatherer();
        gatherer.add("The comparison", results);
        return gatherer.finish(null);
    }

    /**
     * Reads results files, sweeps' folders, and folders of either. The shards of a sweep become one.
     *
     * @param baseline the variant to judge the others against, or null to keep each comparison's own
     */
    public static Findings read(List<Path> paths, @Nullable String baseline) {
        Gatherer gatherer = new Gatherer();
        paths.forEach(gatherer::read);
        return gatherer.finish(baseline);
    }

    /** Everything as one set of results, in which a sweep's values stand among the settings. */
    public Results merged() {
        List<Site> sites =
                panels.stream().flatMap(panel -> panel.sites().stream()).toList();
        return Results.of(
                commands.get(0),
                machines.isEmpty() ? null : String.join("; ", machines),
                gaps.isEmpty(),
                sites.get(0).tolerancePercent(),
                sites.stream().map(Site::group).toList(),
                sites.stream().flatMap(site -> site.experiments().stream()).toList());
    }
}
