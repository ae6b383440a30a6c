package io.tuplock.internal.report.findings;

import io.tuplock.internal.results.EngineKind;
import io.tuplock.internal.sweep.Axis;
import io.tuplock.internal.sweep.SweepPoint;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * One workload on one engine, against one baseline.
 *
 * @param axes the settings that tell its sites apart
 * @param byPlace the sites, by their value on each axis
 * @param focus the site that is shown in detail, and through which curves are drawn
 */
public record Panel(List<Axis> axes, Map<Map<String, String>, Site> byPlace, Site focus) {
    /** The focus is chosen by its settings, never by its result: as near as possible to compare's defaults. */
    private static final Map<String, String> USUAL = Map.of("cores", "32", "clients", "50");

    /** Finds the axes. Of settings that change together it takes the first, beginning with those in {@code varied}. */
    static Panel of(List<Site> sites, Collection<String> varied) {
        Set<String> candidates = new LinkedHashSet<>(varied);
        candidates.addAll(List.of("cores", "clients"));
        sites.forEach(site -> candidates.addAll(site.baseline().settings().keySet()));
        List<Axis> axes = new ArrayList<>();
        for (String name : candidates) {
            long before = distinctPlaces(sites, axes);
            axes.add(new Axis(name, valuesOf(name, sites)));
            if (distinctPlaces(sites, axes) == before) {
                axes.remove(axes.size() - 1);
            }
        }
        Site focus = sites.stream()
                .max(Comparator.comparingLong(site ->
                        axes.stream().filter(axis -> isUsual(axis, site)).count()))
                .orElseThrow();
        Map<Map<String, String>, Site> byPlace = new LinkedHashMap<>();
        sites.forEach(site -> byPlace.put(place(site, axes), site));
        return new Panel(List.copyOf(axes), byPlace, focus);
    }

    private static long distinctPlaces(List<Site> sites, List<Axis> axes) {
        return sites.stream().map(site -> place(site, axes)).distinct().count();
    }

    private static List<String> valuesOf(String name, List<Site> sites) {
        List<String> values =
                sites.stream().map(site -> site.at(name)).distinct().toList();
        boolean numbers = values.stream().allMatch(value -> value.matches("-?\\d{1,18}(\\.\\d{1,18})?"));
        return numbers
                ? values.stream().sorted(Comparator.comparing(BigDecimal::new)).toList()
                : values;
    }

    private static boolean isUsual(Axis axis, Site site) {
        String usual = USUAL.getOrDefault(axis.name(), "");
        List<String> values = axis.values();
        return site.at(axis.name()).equals(values.contains(usual) ? usual : values.get(values.size() - 1));
    }

    private static Map<String, String> place(Site site, List<Axis> axes) {
        Map<String, String> place = new LinkedHashMap<>();
        axes.forEach(axis -> place.put(axis.name(), site.at(axis.name())));
        return place;
    }

    public List<Site> sites() {
        return List.copyOf(byPlace.values());
    }

    public EngineKind engine() {
        return focus.baseline().engine();
    }

    public String workload() {
        return focus.baseline().workload();
    }

    public String baseline() {
        return focus.baseline().name();
    }

    /** Every variant, the baseline first. */
    public List<String> variants() {
        return sites().stream()
                .flatMap(site -> site.byName().keySet().stream())
                .distinct()
                .toList();
    }

    public List<String> contenders() {
        List<String> variants = variants();
        return variants.subList(1, variants.size());
    }

    /** Whether any variant has an interval against the baseline. */
    public boolean hasChanges() {
        return sites().stream()
                .flatMap(site -> site.group().results().stream())
                .anyMatch(result -> result.change() != null);
    }

    /** Such as {@code cores=8 clients=50}; empty if there is only one site. */
    public String label(Site site) {
        return SweepPoint.label(place(site, axes));
    }

    /** Words to add to a heading, such as {@code " at cores=8"}; none if there is only one site. */
    public String atFocus() {
        return axes.isEmpty() ? "" : " at " + label(focus);
    }

    /** Where the focus lies on all axes but these. */
    public String heldWhile(List<Axis> moving) {
        return SweepPoint.label(place(
                focus, axes.stream().filter(axis -> !moving.contains(axis)).toList()));
    }

    /** The site that differs from the focus in just these settings. */
    public Optional<Site> movedTo(Map<String, String> settings) {
        Map<String, String> wanted = place(focus, axes);
        wanted.putAll(settings);
        return Optional.ofNullable(byPlace.get(wanted));
    }
}
