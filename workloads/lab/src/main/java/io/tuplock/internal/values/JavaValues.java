package io.tuplock.internal.values;

import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Timestamps;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns the engine's values into those of the JDK, and those of the JDK into the text that SQL reads. */
public final class JavaValues {
    private static final LocalDateTime EPOCH =
            LocalDate.ofEpochDay(Timestamps.EPOCH_DAY).atStartOfDay();

    private JavaValues() {}

    /** A type that the JDK has no class for comes as its text. */
    public static @Nullable Object fromSql(SqlType type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type.id()) {
            case BOOL, INT2, INT4, INT8, NUMERIC, FLOAT4, FLOAT8, XID, XID8, OID, UUID -> value;
            case BYTEA -> ((byte[]) value).clone();
            case DATE -> timestamp(Timestamps.fromDate((Integer) value)).toLocalDate();
            case TIME -> time((Long) value);
            case TIMESTAMP -> timestamp((Long) value);
            case TIMESTAMPTZ -> instant((Long) value);
            case ARRAY -> elements(type, (List<?>) value);
            default -> type.format(value);
        };
    }

    /** Throws {@link IllegalArgumentException} if SQL has nothing like the value's class. */
    public static @Nullable String toText(@Nullable Object value) {
        if (value == null) {
            return null;
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof List<?> elements) {
            return arrayText(elements);
        } else if (List.of(LocalDate.MAX, LocalDateTime.MAX, Instant.MAX).contains(value)) {
            return "infinity";
        } else if (List.of(LocalDate.MIN, LocalDateTime.MIN, Instant.MIN).contains(value)) {
            return "-infinity";
        } else if (value instanceof Instant instant) {
            return dated(instant.atOffset(ZoneOffset.UTC));
        } else if (value instanceof LocalDate || value instanceof LocalDateTime || value instanceof OffsetDateTime) {
            return dated((Temporal) value);
        } else if (value instanceof Number
                || value instanceof CharSequence
                || value instanceof Boolean
                || value instanceof UUID
                || value instanceof LocalTime) {
            return value.toString();
        }
        throw new IllegalArgumentException(
                "an argument cannot be a " + value.getClass().getTypeName() + "; give its text, as a String");
    }

    /** ISO 8601 gives a year a sign, and has a year 0. SQL writes BC. */
    private static String dated(Temporal value) {
        String year = String.format(Locale.ROOT, "%04d", value.get(ChronoField.YEAR_OF_ERA));
        return value.toString().replaceFirst("[+-]?\\d+", year) + (value.get(ChronoField.YEAR) < 1 ? " BC" : "");
    }

    private static String arrayText(List<?> elements) {
        StringJoiner array = new StringJoiner(",", "{", "}");
        for (Object element : elements) {
            String text = toText(element);
            if (text == null) {
                array.add("NULL");
            } else {
                array.add(element instanceof List ? text : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"');
            }
        }
        return array.toString();
    }

    private static List<@Nullable Object> elements(SqlType array, List<?> values) {
        List<@Nullable Object> elements = new ArrayList<>();
        values.forEach(value -> elements.add(fromSql(value instanceof List ? array : array.element(), value)));
        return Collections.unmodifiableList(elements);
    }

    /** SQL's day has a 24:00, which is the JDK's last moment. */
    private static LocalTime time(long micros) {
        return micros == Timestamps.MICROS_PER_DAY ? LocalTime.MAX : LocalTime.MIN.plus(micros, ChronoUnit.MICROS);
    }

    private static LocalDateTime timestamp(long micros) {
        if (Timestamps.isInfinite(micros)) {
            return micros > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private static Instant instant(long micros) {
        if (Timestamps.isInfinite(micros)) {
            return micros > 0 ? Instant.MAX : Instant.MIN;
        }
        return timestamp(micros).toInstant(ZoneOffset.UTC);
    }
}
