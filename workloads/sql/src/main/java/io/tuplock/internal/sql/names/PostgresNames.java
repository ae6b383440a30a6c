package io.tuplock.internal.sql.names;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The names that PostgreSQL 18 knows, with pageinspect and pgrowlocks. {@code scripts/record-names} lists them. */
public enum PostgresNames {
    FUNCTIONS,
    OPERATORS,
    SETTINGS,
    TYPES;

    /** Reads the list each time, since only a statement that is about to fail asks. */
    public boolean contains(String name) {
        String file = name().toLowerCase(Locale.ROOT) + ".txt";
        try (InputStream list = Objects.requireNonNull(PostgresNames.class.getResourceAsStream(file), file)) {
            return new String(list.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .anyMatch(line -> List.of(line.split(" ")).contains(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
