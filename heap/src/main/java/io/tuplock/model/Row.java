package io.tuplock.model;

import org.jspecify.annotations.Nullable;

/**
 * Values by position, from 0: the columns of a row, or the arguments of a statement.
 *
 * <p>It is a flyweight, which the engine points at one row after another. Use it only inside the lambda that it was
 * passed to, and copy out what must last. Read later, it shows whichever row the session is then on; between
 * statements, or on another thread, it throws {@link IllegalStateException}. A position or type that does not fit
 * throws {@link IllegalArgumentException}. Only the engine implements it, and later releases may add methods.
 */
public interface Row {
    /** How many values there are. */
    int size();

    /** Whether the value is NULL. */
    boolean isNull(int position);

    /** An int4. Throws {@link IllegalStateException} if it is NULL. An argument that is too large raises 22003. */
    int getInt(int position);

    /** An int4 or an int8. Throws {@link IllegalStateException} if it is NULL. */
    long getLong(int position);

    /** A text or a char(n). Throws {@link IllegalStateException} if it is NULL. */
    String getString(int position);

    /** An Integer, a Long, a String, or null. */
    @Nullable
    Object get(int position);
}
