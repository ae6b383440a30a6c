package io.tuplock.internal.sql.names;

import io.tuplock.internal.io.Resources;
import java.util.List;
import java.util.Locale;

/** The names that PostgreSQL 18 knows, with pageinspect and pgrowlocks. {@code scripts/record-names} lists them. */
public enum PostgresNames {
    FUNCTIONS,
    OPERATORS,
    SETTINGS,
    TYPES;

    /** Reads the list each time, since only a statement that is about to fail asks. */
    public boolean contains(String name) {
        return Resources.text(PostgresNames.class, name().toLowerCase(Locale.ROOT) + ".txt")
                .lines()
                .anyMatch(line -> List.of(line.split(" ")).contains(name));
    }
}
