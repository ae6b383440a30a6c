package io.tuplock.internal.sql.type;

import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** interval, in PostgreSQL's own style: {@code 1 year 2 mons 3 days 04:05:06}. It also reads {@code P1Y2M3DT4H}. */
final class IntervalCodec implements Codec {
    private static final int MAX_LENGTH = 256;
    private static final String NUMBER = "(?:\\d+\\.?\\d*|\\.\\d+)";
    private static final Pattern PART = Pattern.compile(
            "[\\s,]*([+-]?)\\s*(?:(\\d{1,10}):(\\d\\d?)(?::(\\d\\d?(?:\\.\\d*)?))?" + "|(" + NUMBER + ")\\s*([a-z]*))");
    private static final Pattern ISO =
            Pattern.compile("p(?=.)(N y)?(N m)?(N w)?(N d)?(?:t(N h)?(N m)?(N s)?)?".replace("N ", "-?" + NUMBER));

    private enum Unit {
        YEAR("y|yrs?|years?", 12, 0, 0),
        MONTH("mons?|months?", 1, 0, 0),
        WEEK("w|weeks?", 0, 7, 0),
        DAY("d|days?", 0, 1, 0),
        HOUR("h|hrs?|hours?", 0, 0, 3_600_000_000L),
        MINUTE("m|mins?|minutes?", 0, 0, 60_000_000),
        SECOND("|s|secs?|seconds?", 0, 0, 1_000_000),
        MILLISECOND("ms|msecs?|mseconds?|milliseconds?", 0, 0, 1000),
        MICROSECOND("us|usecs?|useconds?|microseconds?", 0, 0, 1),
        DECADE("decs?|decades?", 120, 0, 0),
        CENTURY("c|cent|century|centuries", 1200, 0, 0),
        MILLENNIUM("mils?|millennium|millennia", 12_000, 0, 0);

        private final Pattern names;
        private final int months;
        private final int days;
        private final long micros;

        Unit(String names, int months, int days, long micros) {
            this.names = Pattern.compile(names);
            this.months = months;
            this.days = days;
            this.micros = micros;
        }

        /** A fraction of a year is rounded to months. */
        Interval times(String number) {
            double count = Double.parseDouble(number);
            return Interval.of(months > 1 ? Math.rint(count * months) : count * months, count * days, count * micros);
        }
    }

    @Override
    public Object parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^@\\s*", "");
        if (plain.length() > MAX_LENGTH || plain.isEmpty()) {
            throw invalid(text);
        }
        if (plain.matches("[+-]?(infinity|\\d+-\\d+.*)|p\\d+-.*")) {
            throw unsupported("the interval \"" + text + "\"");
        }
        Matcher iso = ISO.matcher(plain);
        if (!iso.matches()) {
            return plain.endsWith(" ago")
                    ? parts(plain.substring(0, plain.length() - " ago".length()).strip(), text)
                            .negated()
                    : parts(plain, text);
        }
        Interval sum = Interval.ZERO;
        for (int group = 1; group <= iso.groupCount(); group++) {
            String part = iso.group(group);
            sum = part == null ? sum : sum.plus(Unit.values()[group - 1].times(part.substring(0, part.length() - 1)));
        }
        return sum;
    }

    private static Interval parts(String plain, String text) {
        Interval sum = Interval.ZERO;
        Set<Unit> seen = EnumSet.noneOf(Unit.class);
        Matcher part = PART.matcher(plain);
        for (int at = 0; at < plain.length(); at = part.end()) {
            if (!part.region(at, plain.length()).lookingAt()) {
                throw invalid(text);
            }
            for (Map.Entry<Unit, String> amount : amounts(part, plain, text).entrySet()) {
                if (!seen.add(amount.getKey())) {
                    throw invalid(text);
                }
                sum = sum.plus(amount.getKey().times(part.group(1) + amount.getValue()));
            }
        }
        return sum;
    }

    private static Map<Unit, String> amounts(Matcher part, String plain, String text) {
        if (part.group(2) != null) {
            String seconds = Objects.requireNonNullElse(part.group(4), "0");
            if (Integer.parseInt(part.group(3)) > 59 || Double.parseDouble(seconds) >= 61) {
                throw new TuplockException("22015", "interval field value out of range: \"" + text + "\"");
            }
            return Map.of(Unit.HOUR, part.group(2), Unit.MINUTE, part.group(3), Unit.SECOND, seconds);
        }
        // A bare number before a time of day counts days.
        boolean days = part.group(6).isEmpty() && plain.substring(part.end()).matches("[+-]?\\d+:.*");
        return Arrays.stream(Unit.values())
                .filter(unit -> days
                        ? unit == Unit.DAY
                        : unit.names.matcher(part.group(6)).matches())
                .findFirst()
                .map(unit -> Map.of(unit, part.group(5)))
                .orElseThrow(() -> invalid(text));
    }

    private static TuplockException invalid(String text) {
        return new TuplockException("22007", "invalid input syntax for type interval: \"" + text + "\"");
    }

    static TuplockException unsupported(String what) {
        return new TuplockException(SqlState.FEATURE_NOT_SUPPORTED, what + " is not supported");
    }

    /** A positive part that follows a negative one shows its sign. */
    @Override
    public void writeText(Object value, ByteSink out) {
        Interval interval = (Interval) value;
        int[] counts = {interval.months() / 12, interval.months() % 12, interval.days()};
        String[] units = {" year", " mon", " day"};
        int last = 0;
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] != 0) {
                out.putText(gap(last, counts[i]) + counts[i] + units[i] + (counts[i] == 1 ? "" : "s"));
                last = counts[i];
            }
        }
        if (last == 0 || interval.micros() != 0) {
            out.putText(gap(last, interval.micros()) + (interval.micros() < 0 ? "-" : ""));
            DateTimeCodec.writeTime(Math.abs(Math.max(interval.micros(), -Long.MAX_VALUE)), out);
        }
    }

    private static String gap(int last, long next) {
        return last == 0 ? "" : last < 0 && next > 0 ? " +" : " ";
    }

    @Override
    public Object receive(ByteBuffer in) {
        long micros = in.getLong();
        int days = in.getInt();
        return new Interval(in.getInt(), days, micros);
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        Interval interval = (Interval) value;
        out.putLong(interval.micros());
        out.putInt(interval.days());
        out.putInt(interval.months());
    }

    @Override
    public int compare(Object a, Object b) {
        return ((Interval) a).span().compareTo(((Interval) b).span());
    }

    @Override
    public int hash(Object value) {
        return ((Interval) value).span().hashCode();
    }
}
