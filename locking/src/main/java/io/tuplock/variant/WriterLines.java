package io.tuplock.variant;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The lines of writers that have members, and the version at which a newcomer finds each. Their ids begin at 1. */
final class WriterLines {
    record Version(int tableId, long tid) {}

    /** @param number how many have joined the line before */
    record Ticket(long line, long number) {}

    private static final class Line {
        Version version;
        int members;
        long joined;

        Line(Version version) {
            this.version = version;
        }
    }

    private final Map<Version, Long> lineAt = new HashMap<>();
    private final Map<Long, Line> lines = new HashMap<>();
    private long lastLine;

    Ticket join(Version version) {
        long id = lineAt.computeIfAbsent(version, unused -> ++lastLine);
        Line line = lines.computeIfAbsent(id, unused -> new Line(version));
        line.members++;
        return new Ticket(id, line.joined++);
    }

    /** Where two lines meet, the older gets the newcomers, and the younger drains. */
    long move(long id, Version version) {
        Line line = Objects.requireNonNull(lines.get(id));
        lineAt.remove(line.version, id);
        line.version = version;
        return lineAt.merge(version, id, Math::min);
    }

    /** Returns how many members remain. */
    int leave(long id) {
        Line line = Objects.requireNonNull(lines.get(id));
        if (--line.members == 0) {
            lines.remove(id);
            lineAt.remove(line.version, id);
        }
        return line.members;
    }
}
