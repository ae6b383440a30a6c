package io.tuplock.internal.sql.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which keys one partition holds. */
public sealed interface Bound {
    /** Stands in a range's ends for MINVALUE and MAXVALUE. */
    enum Infinity {
        MINVALUE,
        MAXVALUE
    }

    record InList(List<@Nullable Object> values) implements Bound {}

    /** From {@code from} up to but not including {@code to}. */
    record Range(List<Object> from, List<Object> to) implements Bound {}

    record Hash(int modulus, int remainder) implements Bound {}

    record Default() implements Bound {}
}
