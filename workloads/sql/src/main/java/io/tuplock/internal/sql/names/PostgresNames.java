package io.tuplock.internal.sql.names;

import io.tuplock.internal.io.Resources;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The names that PostgreSQL 18 knows, with pageinspect and pgrowlocks. {@code scripts/record-names} lists them. */
public enum PostgresNames {
    FUNCTIONS,
    /** Those that a name must be quoted to differ from. */
    KEYWORDS,
    OPERATORS,
    SETTINGS,
    TYPES;

    private static final Map<PostgresNames, Set<String>> READ = new ConcurrentHashMap<>();

    public boolean contains(String name) {
        return READ.computeIfAbsent(this, PostgresNames::read).contains(name);
    }

    private Set<String> read() {
        String text = Resources.text(PostgresNames.class, name().toLowerCase(Locale.ROOT) + ".txt");
        return Set.copyOf(List.of(text.split("\\s+", -1)));
    }
}
