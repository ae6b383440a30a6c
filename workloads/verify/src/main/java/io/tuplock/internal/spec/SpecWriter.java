package io.tuplock.internal.spec;

import io.tuplock.internal.spec.Spec.Entry;
import io.tuplock.internal.spec.Spec.Marker;
import java.util.stream.Collectors;

/** Writes a spec that both {@link SpecParser} and PostgreSQL's isolationtester read. */
public final class SpecWriter {
    private SpecWriter() {}

    public static String write(Spec spec) {
        StringBuilder out = new StringBuilder();
        spec.setup().forEach(sql -> block(out, "setup", sql));
        spec.teardown().ifPresent(sql -> block(out, "teardown", sql));
        for (Spec.Session session : spec.sessions()) {
            out.append("\nsession ").append(name(session.name())).append('\n');
            session.setup().ifPresent(sql -> block(out, "setup", sql));
            session.steps().forEach(step -> block(out, "step " + name(step.name()), step.sql()));
            session.teardown().ifPresent(sql -> block(out, "teardown", sql));
        }
        for (Spec.Permutation permutation : spec.permutations()) {
            out.append(permutation.entries().stream()
                    .map(SpecWriter::entry)
                    .collect(Collectors.joining(" ", "\npermutation ", "\n")));
        }
        return out.toString();
    }

    private static void block(StringBuilder out, String head, String sql) {
        if (sql.contains("}")) {
            throw new IllegalArgumentException("a spec cannot hold a closing brace: " + sql);
        }
        out.append(head).append(" { ").append(sql).append(" }\n");
    }

    private static String entry(Entry entry) {
        String markers = entry.markers().stream().map(SpecWriter::marker).collect(Collectors.joining(", ", "(", ")"));
        return name(entry.step().name()) + (entry.markers().isEmpty() ? "" : markers);
    }

    private static String marker(Marker marker) {
        if (marker instanceof Marker.After after) {
            return name(after.other().name());
        } else if (marker instanceof Marker.Notices notices) {
            return name(notices.other().name()) + " notices " + notices.count();
        }
        return "*";
    }

    private static String name(String name) {
        return SpecLexer.isPlainName(name) ? name : '"' + name.replace("\"", "\"\"") + '"';
    }
}
