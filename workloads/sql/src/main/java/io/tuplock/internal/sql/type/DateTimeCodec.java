package io.tuplock.internal.sql.type;

import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_DAY;
import static io.tuplock.internal.sql.type.Timestamps.MICROS_PER_SECOND;

import java.nio.ByteBuffer;
import java.time.LocalDate;

/** date, time, timestamp and timestamptz, in the ISO style and in UTC. */
final class DateTimeCodec implements Codec {
    private final TypeId id;

    DateTimeCodec(TypeId id) {
        this.id = id;
    }

    @Override
    public Object parse(String text) {
        return new DateTimeParser(id, text).parse();
    }

    @Override
    public void writeText(Object value, ByteSink out) {
        if (id == TypeId.TIME) {
            writeTime((Long) value, out);
            return;
        }
        int day = id == TypeId.DATE ? (Integer) value : Timestamps.toDate((Long) value);
        if (Timestamps.isInfiniteDate(day)) {
            out.putText(day > 0 ? "infinity" : "-infinity");
            return;
        }
        LocalDate date = LocalDate.ofEpochDay(day + Timestamps.EPOCH_DAY);
        int year = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
        out.putDigits(year, Math.max(4, Digits.count(year)));
        writePair('-', date.getMonthValue(), out);
        writePair('-', date.getDayOfMonth(), out);
        if (id != TypeId.DATE) {
            out.putByte(' ');
            writeTime(Timestamps.toTime((Long) value), out);
        }
        if (id == TypeId.TIMESTAMPTZ) {
            writePair('+', 0, out);
        }
        if (date.getYear() <= 0) {
            out.putText(" BC");
        }
    }

    static void writeTime(long micros, ByteSink out) {
        long seconds = micros / MICROS_PER_SECOND;
        out.putDigits(seconds / 3600, Math.max(2, Digits.count(seconds / 3600)));
        writePair(':', seconds / 60 % 60, out);
        writePair(':', seconds % 60, out);
        long fraction = micros % MICROS_PER_SECOND;
        if (fraction != 0) {
            int width = 6;
            for (; fraction % 10 == 0; width--) {
                fraction /= 10;
            }
            out.putByte('.');
            out.putDigits(fraction, width);
        }
    }

    private static void writePair(char separator, long value, ByteSink out) {
        out.putByte(separator);
        out.putDigits(value, 2);
    }

    @Override
    public Object receive(ByteBuffer in) {
        if (id == TypeId.DATE) {
            int date = in.getInt();
            requireInRange(Timestamps.isInfiniteDate(date) || Timestamps.isDate(date), "date");
            return date;
        }
        long micros = in.getLong();
        if (id == TypeId.TIME) {
            requireInRange(micros >= 0 && micros <= MICROS_PER_DAY, "time");
        } else {
            requireInRange(
                    Timestamps.isInfinite(micros) || Timestamps.isTimestampDay(Timestamps.toDate(micros)), "timestamp");
        }
        return micros;
    }

    private static void requireInRange(boolean inRange, String type) {
        if (!inRange) {
            throw TypeErrors.datetimeOverflow(type + " out of range");
        }
    }

    @Override
    public void writeBinary(Object value, ByteSink out) {
        if (id == TypeId.DATE) {
            out.putInt((Integer) value);
        } else {
            out.putLong((Long) value);
        }
    }

    @Override
    public int compare(Object a, Object b) {
        return Long.compare(((Number) a).longValue(), ((Number) b).longValue());
    }
}
