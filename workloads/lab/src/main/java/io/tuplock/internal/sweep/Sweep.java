package io.tuplock.internal.sweep;

import io.tuplock.internal.io.BadInputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A grid of comparisons, as its folder's {@code sweep.json} holds it.
 *
 * @param arguments those of {@code compare} that every point shares
 * @param inputs the SHA-256 of each file that the arguments name, so that an edited script is not taken for the old one
 * @param shards how many it was split into when the folder was made; it only helps to name what is missing
 */
public record Sweep(
        int formatVersion, List<String> arguments, List<Axis> axes, Map<String, String> inputs, int shards) {
    public static final int FORMAT_VERSION = 2;
    public static final int MAX_POINTS = 2000;

    /** Refuses a grid that is empty, too large, or varies an option twice. */
    public Sweep checked() {
        Set<String> names = new HashSet<>();
        long size = 1;
        for (Axis axis : axes) {
            if (!names.add(axis.name())) {
                throw new BadInputException("--vary names " + axis.name() + " twice");
            }
            size *= axis.values().size();
            if (size > MAX_POINTS) {
                throw new BadInputException("the sweep has more than the limit of " + MAX_POINTS + " points");
            }
        }
        if (size == 0 || shards < 1) {
            throw new BadInputException("the sweep has no points");
        }
        return this;
    }

    public List<SweepPoint> points() {
        return IntStream.range(0, size()).mapToObj(this::point).toList();
    }

    private int size() {
        return axes.stream().mapToInt(axis -> axis.values().size()).reduce(1, Math::multiplyExact);
    }

    private SweepPoint point(int index) {
        Map<String, String> values = new LinkedHashMap<>();
        List<String> all = new ArrayList<>(arguments);
        int stride = size();
        for (Axis axis : axes) {
            stride /= axis.values().size();
            String value = axis.values().get(index / stride % axis.values().size());
            values.put(axis.name(), value);
            all.add(axis.argument(value));
        }
        return new SweepPoint(index + 1, values, all);
    }

    /** The arguments of {@code tuplock} that run it, but for its folder. */
    public List<String> command() {
        List<String> command = new ArrayList<>(List.of("sweep"));
        axes.forEach(axis -> command.addAll(List.of("--vary", axis.spelling())));
        command.addAll(arguments);
        return command;
    }

    /** Whether both have the same points, however they were split. */
    public boolean sameAs(Sweep other) {
        return arguments.equals(other.arguments) && axes.equals(other.axes) && inputs.equals(other.inputs);
    }
}
