package io.tuplock.internal.sweep;

import io.tuplock.internal.io.BadInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} shares of a sweep's points, numbered from 1. */
public record Shard(int number, int count) {
    public static final Shard WHOLE = new Shard(1, 1);

    private static final Pattern SYNTAX = Pattern.compile("(\\d{1,6})/(\\d{1,6})");

    public static Shard parse(String text) {
        Matcher matcher = SYNTAX.matcher(text.strip());
        if (matcher.matches()) {
            Shard shard = new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
            if (shard.number >= 1 && shard.number <= shard.count) {
                return shard;
            }
        }
        throw new BadInputException("--shard " + text + ": write I/N with I from 1 to N, as in 1/4");
    }

    /** Deals points in turn, beginning each round one shard later, so that none gets all of an axis's dearest value. */
    public static Shard of(SweepPoint point, int count) {
        int index = point.number() - 1;
        return new Shard(1 + (index + index / count) % count, count);
    }

    public boolean holds(SweepPoint point) {
        return equals(of(point, count));
    }

    public String label() {
        return number + "/" + count;
    }
}
