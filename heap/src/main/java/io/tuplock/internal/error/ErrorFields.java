package io.tuplock.internal.error;

import io.tuplock.model.TuplockException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Optional;

/** Fills in an error's optional fields, as errdetail and its kin do. Each method that sets one returns the same error. */
public final class ErrorFields {
    private static final VarHandle FIELDS;

    static {
        try {
            FIELDS = MethodHandles.privateLookupIn(TuplockException.class, MethodHandles.lookup())
                    .findVarHandle(TuplockException.class, "fields", Map.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("TuplockException lacks its fields", e);
        }
    }

    private ErrorFields() {}

    public static TuplockException withDetail(TuplockException error, String detail) {
        return with(error, 'D', detail);
    }

    public static TuplockException withHint(TuplockException error, String hint) {
        return with(error, 'H', hint);
    }

    public static TuplockException withContext(TuplockException error, String context) {
        return with(error, 'W', context);
    }

    public static TuplockException withTable(TuplockException error, String schema, String table) {
        return with(with(error, 's', schema), 't', table);
    }

    public static TuplockException withColumn(TuplockException error, String column) {
        return with(error, 'c', column);
    }

    public static TuplockException withConstraint(TuplockException error, String constraint) {
        return with(error, 'n', constraint);
    }

    /** The field that has this letter in an ErrorResponse. */
    public static Optional<String> field(TuplockException error, char letter) {
        return Optional.ofNullable(fieldsOf(error).get(letter));
    }

    /** Points into the text that was sent, in code points from 1. The first position stands: it is the innermost. */
    public static TuplockException withPosition(TuplockException error, int position) {
        fieldsOf(error).putIfAbsent('P', Integer.toString(position));
        return error;
    }

    /** Forgets a position that is in another text than the one that was sent, such as a function's body. */
    public static TuplockException withoutPosition(TuplockException error) {
        fieldsOf(error).remove('P');
        return error;
    }

    /** Where in the statement the error is, or 0. */
    public static int position(TuplockException error) {
        return Integer.parseInt(fieldsOf(error).getOrDefault('P', "0"));
    }

    /** Marks an error after which the connection cannot go on. */
    public static TuplockException asFatal(TuplockException error) {
        return with(error, 'S', "FATAL");
    }

    public static boolean isFatal(TuplockException error) {
        return fieldsOf(error).containsKey('S');
    }

    private static TuplockException with(TuplockException error, char field, String text) {
        fieldsOf(error).put(field, text);
        return error;
    }

    @SuppressWarnings("unchecked") // That is the field's declared type.
    private static Map<Character, String> fieldsOf(TuplockException error) {
        return (Map<Character, String>) FIELDS.get(error);
    }
}
