package io.tuplock.internal.report.findings;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.results.CostCase;
import io.tuplock.internal.results.Result;
import io.tuplock.internal.results.Results.Group;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The variants of one workload under one set of settings. */
public record Site(Group group, double tolerancePercent, List<CostCase> experiments) {
    public Result baseline() {
        return group.baseline();
    }

    /** Whether the runs watched rows and tables, which those of the server's studies do not. */
    public boolean watchedRows() {
        return !baseline().runs().get(0).timeline().isEmpty();
    }

    /** A setting's value here. */
    public String at(String setting) {
        return baseline().settings().getOrDefault(setting, "default");
    }

    /** The results by variant, the baseline first. A variant that stands twice is numbered. */
    public Map<String, Result> byName() {
        Map<String, Result> named = new LinkedHashMap<>();
        List<String> names = group.names();
        named.put(names.get(group.results().indexOf(baseline())), baseline());
        for (int i = 0; i < names.size(); i++) {
            named.put(names.get(i), group.results().get(i));
        }
        return named;
    }

    /** With the arms of another comparison under the same settings. Runs that both hold count once. */
    Site merge(Site other) {
        List<Result> all = new ArrayList<>(group.results());
        for (Result result : other.group.results()) {
            int known = IntStream.range(0, group.results().size())
                    .filter(i -> beginAlike(all.get(i), result))
                    .findFirst()
                    .orElse(-1);
            if (known < 0) {
                all.add(result);
            } else if (result.runs().size() > all.get(known).runs().size()) {
                all.set(known, result);
            }
        }
        boolean sameBaseline = other.baseline().name().equals(baseline().name());
        List<CostCase> both = Stream.concat(
                        experiments.stream(),
                        other.experiments.stream().filter(each -> sameBaseline || each.kind() == CostCase.Kind.WHAT_IF))
                .distinct()
                .toList();
        Result baseline = all.get(group.results().indexOf(baseline()));
        return new Site(all.equals(group.results()) ? group : judged(all, baseline), tolerancePercent, both);
    }

    /** A comparison made again with more rounds begins with the same runs. */
    private static boolean beginAlike(Result one, Result other) {
        int shared = Math.min(one.runs().size(), other.runs().size());
        return one.name().equals(other.name())
                && one.runs().subList(0, shared).equals(other.runs().subList(0, shared));
    }

    /** Judged again from its runs. Experiments on costs were against the old baseline, and are dropped. */
    Site against(String variant) {
        Result wanted = byName().get(variant);
        if (wanted == null) {
            throw new BadInputException("--baseline " + variant + ": "
                    + baseline().workload() + " has only " + String.join(", ", byName().keySet()));
        }
        return wanted.baseline() ? this : new Site(judged(group.results(), wanted), tolerancePercent, List.of());
    }

    private Group judged(List<Result> results, Result baseline) {
        return Group.judged(results, results.indexOf(baseline), tolerancePercent);
    }
}
