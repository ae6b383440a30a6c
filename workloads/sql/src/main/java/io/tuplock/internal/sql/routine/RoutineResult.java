package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.exec.HeldRows;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one call of a routine gives back: a value, or the rows of a set. */
final class RoutineResult {
    /** The type of the value or of each row. For a trigger, its table's row. */
    final SqlType type;

    final boolean isSet;
    final List<@Nullable Object> rows = new ArrayList<>();

    /** The slots of the OUT parameters. */
    private final List<Integer> outputs;

    private final Frame frame;

    /** Whether the outputs, or the columns of a query, make one row even if there is only one of them. */
    private final boolean gathers;

    RoutineResult(SqlType type, boolean isSet, List<Integer> outputs, boolean gathers, Frame frame) {
        this.type = type;
        this.isSet = isSet;
        this.outputs = outputs;
        this.gathers = gathers;
        this.frame = frame;
    }

    /** Whether the routine may end without RETURN. */
    boolean isImplicit() {
        return isSet || !outputs.isEmpty() || type.is(SqlType.VOID);
    }

    void add(Spi.Typed result) {
        Object value = result.value();
        if (type.id() == TypeId.RECORD && value != null) {
            if (!(value instanceof RowValue row)) {
                throw mismatch("cannot return non-composite value from function returning composite type");
            } else if (type.hasFields() && !matches(row.type().fieldTypes())) {
                throw mismatch(
                        type.is(SqlType.RECORD) || !gathers
                                ? "returned record type does not match expected record type"
                                : "returned row structure does not match the structure of the triggering table");
            }
        }
        append(frame.convert(value, result.type(), type));
    }

    void addOutputs() {
        @Nullable
        Object[] values = outputs.stream().map(slot -> frame.values[slot]).toArray();
        append(values.length == 0 ? "" : values.length == 1 && !gathers ? values[0] : new RowValue(type, values));
    }

    /** RETURN QUERY needs the very types. */
    void checkQuery(SqlType row) {
        boolean fits = type.id() == TypeId.RECORD
                ? !type.hasFields() || matches(row.fieldTypes())
                : row.fieldTypes().size() == 1 && row.fieldTypes().get(0).is(type);
        if (!fits) {
            throw mismatch("structure of query does not match function result type");
        }
    }

    /** The last query of a function in SQL may have any that an assignment would take. */
    void checkResult(SqlType row) {
        List<SqlType> given = row.fieldTypes();
        List<SqlType> wanted = isWhole(row) ? List.of(type) : type.hasFields() ? type.fieldTypes() : given;
        if (given.size() != wanted.size()
                || IntStream.range(0, given.size())
                        .anyMatch(i -> Casts.find(given.get(i), wanted.get(i), Casts.Context.ASSIGNMENT) == null)) {
            throw resultMismatch();
        }
    }

    TuplockException resultMismatch() {
        return Errors.error(
                Errors.INVALID_FUNCTION_DEFINITION,
                "return type mismatch in function declared to return %s",
                type.displayName());
    }

    void addRow(RowValue row) {
        append(
                isWhole(row.type())
                        ? frame.convert(row.fields()[0], row.type().fieldTypes().get(0), type)
                        : frame.convert(row, row.type(), type));
    }

    /** Whether a query's one column is the result, and not a field of it. */
    private boolean isWhole(SqlType row) {
        List<SqlType> columns = row.fieldTypes();
        return type.id() != TypeId.RECORD
                || (columns.size() == 1
                        && columns.get(0).id() == TypeId.RECORD
                        && !(type.hasFields() && matches(columns)));
    }

    private boolean matches(List<SqlType> given) {
        List<SqlType> wanted = type.fieldTypes();
        return given.size() == wanted.size()
                && IntStream.range(0, given.size()).allMatch(i -> given.get(i).is(wanted.get(i)));
    }

    private void append(@Nullable Object value) {
        HeldRows.checkMemory(rows.size());
        rows.add(value);
    }

    private static TuplockException mismatch(String message) {
        return new TuplockException(Errors.DATATYPE_MISMATCH, message);
    }
}
