package io.tuplock.internal.sql.type;

import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_DAY;
import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_SECOND;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date, time or timestamp: a date, a time of day, a zone and an era, in that order and each optional.
 *
 * <p>A date is ISO 8601 ({@code 1999-01-08}, {@code 19990108}), month first ({@code 1/8/1999}), or names its month
 * ({@code January 8, 1999}, {@code 8 Jan 1999}). That is less than PostgreSQL reads; the rest is refused.
 */
final class DateTimeParser {
    private static final int MAX_LENGTH = 128;
    private static final List<Pattern> DATES = List.of(
            Pattern.compile("(?<y>\\d{3,9})[-/.](?<m>\\d\\d?|[a-z]{3,9})[-/.](?<d>\\d\\d?)(?!\\d)"),
            Pattern.compile("(?<y>\\d{4})(?<m>\\d\\d)(?<d>\\d\\d)(?!\\d)"),
            Pattern.compile("(?<m>\\d\\d?)[-/.](?<d>\\d\\d?)[-/.](?<y>\\d{4,9})"),
            Pattern.compile("(?<m>[a-z]{3,9})[- ]+(?<d>\\d\\d?)[-, ]+(?<y>\\d{4,9})"),
            Pattern.compile("(?<d>\\d\\d?)[- ]+(?<m>[a-z]{3,9})[-, ]+(?<y>\\d{4,9})"));
    private static final Pattern TIME = Pattern.compile(
            "(?:t|\\s*)(?<h>\\d\\d?):(?<m>\\d\\d?)(?::(?<s>\\d\\d?)(?<f>\\.\\d*)?)?(?:\\s*(?<half>[ap]m)\\b)?");
    private static final Pattern ERA = Pattern.compile("\\s*(bc|ad)\\b");
    private static final Pattern OFFSET = Pattern.compile("\\s*([+-])(\\d\\d?)(?::?(\\d\\d)(?::(\\d\\d))?)?");
    private static final Pattern ZONE = Pattern.compile("\\s*([a-z][a-z_/-]*)");
    private static final Map<String, Integer> ZONE_HOURS = Map.ofEntries(
            Map.entry("z", 0),
            Map.entry("utc", 0),
            Map.entry("gmt", 0),
            Map.entry("cet", 1),
            Map.entry("cest", 2),
            // The JDK knows wet, met and eet as regions with summer time. To PostgreSQL they are fixed offsets.
            Map.entry("wet", 0),
            Map.entry("met", 1),
            Map.entry("mest", 2),
            Map.entry("eet", 2),
            Map.entry("eest", 3),
            Map.entry("est", -5),
            Map.entry("edt", -4),
            Map.entry("cst", -6),
            Map.entry("cdt", -5),
            Map.entry("mst", -7),
            Map.entry("mdt", -6),
            Map.entry("pst", -8),
            Map.entry("pdt", -7));

    private final TypeId id;
    private final String text;
    private String rest;

    DateTimeParser(TypeId id, String text) {
        this.id = id;
        this.text = text;
        this.rest = text.strip().toLowerCase(Locale.ROOT);
    }

    Object parse() {
        if (rest.length() > MAX_LENGTH) {
            throw invalid();
        }
        return switch (rest) {
            case "infinity", "+infinity" -> named(Long.MAX_VALUE);
            case "-infinity" -> named(Long.MIN_VALUE);
            case "epoch" -> named(-Timestamps.EPOCH_DAY * MICROS_PER_DAY);
            case "now", "today", "tomorrow", "yesterday" ->
                throw new TuplockException(
                        SqlState.FEATURE_NOT_SUPPORTED, "the literal \"" + text + "\" is not supported; use now()");
            default -> parseFields();
        };
    }

    private Object named(long timestamp) {
        if (id == TypeId.TIME) {
            throw invalid();
        }
        return id == TypeId.DATE ? (Object) Timestamps.toDate(timestamp) : (Object) timestamp;
    }

    private Object parseFields() {
        Matcher date = null;
        for (int i = 0; date == null && i < DATES.size(); i++) {
            date = take(DATES.get(i));
        }
        Matcher time = take(TIME);
        Matcher era = take(ERA);
        ZoneId zone = takeZone();
        era = era == null ? take(ERA) : era;
        if (!rest.isEmpty() || (id == TypeId.TIME && time == null)) {
            throw invalid();
        }
        long micros = time == null ? 0 : microsOf(time);
        LocalDate day =
                date == null ? null : dateOf(date, era != null && era.group(1).equals("bc"));
        if (id == TypeId.TIME) {
            return micros;
        }
        if (day == null) {
            throw invalid();
        }
        if (id != TypeId.DATE) {
            return timestampOf(day, micros, id == TypeId.TIMESTAMPTZ ? zone : ZoneOffset.UTC);
        }
        if (!Timestamps.isDate(Timestamps.dayOf(day))) {
            throw outOfRange("date");
        }
        return (int) Timestamps.dayOf(day);
    }

    private @Nullable Matcher take(Pattern pattern) {
        Matcher matcher = pattern.matcher(rest);
        if (!matcher.lookingAt()) {
            return null;
        }
        rest = rest.substring(matcher.end());
        return matcher;
    }

    private ZoneId takeZone() {
        Matcher offset = take(OFFSET);
        if (offset != null) {
            int hours = number(offset.group(2));
            int minutes = number(offset.group(3));
            int seconds = number(offset.group(4));
            if (hours > 15 || minutes > 59 || seconds > 59) {
                throw new TuplockException("22009", "time zone displacement out of range: \"" + text + "\"");
            }
            int sign = offset.group(1).equals("-") ? -1 : 1;
            return ZoneOffset.ofTotalSeconds(sign * (hours * 3600 + minutes * 60 + seconds));
        }
        Matcher named = take(ZONE);
        if (named == null) {
            return ZoneOffset.UTC;
        }
        Integer hours = ZONE_HOURS.get(named.group(1));
        if (hours != null) {
            return ZoneOffset.ofHours(hours);
        }
        return ZoneId.getAvailableZoneIds().stream()
                .filter(named.group(1)::equalsIgnoreCase)
                .findAny()
                .map(ZoneId::of)
                .orElseThrow(this::invalid);
    }

    private LocalDate dateOf(Matcher date, boolean beforeChrist) {
        int year = number(date.group("y"));
        if (year == 0) {
            throw fieldOutOfRange();
        }
        try {
            return LocalDate.of(beforeChrist ? 1 - year : year, monthOf(date.group("m")), number(date.group("d")));
        } catch (DateTimeException e) {
            throw fieldOutOfRange();
        }
    }

    private int monthOf(String field) {
        if (Character.isDigit(field.charAt(0))) {
            return number(field);
        }
        for (Month month : Month.values()) {
            if (field.equalsIgnoreCase(month.name())
                    || field.equalsIgnoreCase(month.name().substring(0, 3))) {
                return month.getValue();
            }
        }
        throw invalid();
    }

    private long microsOf(Matcher time) {
        int hour = number(time.group("h"));
        int minute = number(time.group("m"));
        int second = number(time.group("s"));
        String half = time.group("half");
        if (minute > 59 || second > 60 || (half != null && hour > 12)) {
            throw fieldOutOfRange();
        }
        if (half != null) {
            hour = hour % 12 + (half.equals("pm") ? 12 : 0);
        }
        double fraction = time.group("f") == null ? 0 : Double.parseDouble("0" + time.group("f"));
        long micros = (hour * 3600L + minute * 60L + second) * MICROS_PER_SECOND
                + (long) Math.rint(fraction * MICROS_PER_SECOND);
        if (micros > MICROS_PER_DAY) {
            throw fieldOutOfRange();
        }
        return micros;
    }

    private long timestampOf(LocalDate date, long micros, ZoneId zone) {
        if (!Timestamps.isDate(Timestamps.dayOf(date) + 1)) {
            throw outOfRange("timestamp");
        }
        LocalDateTime local = date.atStartOfDay().plusNanos(micros * 1000);
        ZoneRules rules = zone.getRules();
        // When the clocks go back, PostgreSQL takes the later of the two readings.
        ZoneOffsetTransition change = rules.getTransition(local);
        ZoneOffset offset = change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(local);
        if (!Timestamps.isTimestampDay(
                Timestamps.dayOf(local.minusSeconds(offset.getTotalSeconds()).toLocalDate()))) {
            throw outOfRange("timestamp");
        }
        return Timestamps.of(local.toInstant(offset));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private TuplockException invalid() {
        String type = id == TypeId.TIMESTAMPTZ ? id.displayName : id.shortName;
        return new TuplockException("22007", "invalid input syntax for type " + type + ": \"" + text + "\"");
    }

    private TuplockException fieldOutOfRange() {
        return outOfRange("date/time field value");
    }

    private TuplockException outOfRange(String what) {
        return TypeErrors.datetimeOverflow(what + " out of range: \"" + text + "\"");
    }
}
