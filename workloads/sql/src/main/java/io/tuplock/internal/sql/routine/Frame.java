package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.catalog.SessionCatalog;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.type.Casts;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.internal.sql.type.TypeId;
import io.tuplock.model.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The variables of one call. A variable of type {@code record} has the type of the last row that it was given. */
final class Frame {
    final @Nullable Object[] values;
    private final SqlType[] types;
    private final boolean[] shapeless;
    private final boolean[] required;
    private final SessionCatalog catalog;

    /** The slot of the array whose subscripts start at 0, if there is one. */
    int zeroBased = -1;

    Frame(int slots, SessionCatalog catalog) {
        this.values = new Object[slots];
        this.types = new SqlType[slots];
        this.shapeless = new boolean[slots];
        this.required = new boolean[slots];
        this.catalog = catalog;
    }

    SqlType type(int slot) {
        return types[slot];
    }

    /** The value is of the type already. */
    void declare(int slot, SqlType type, @Nullable Object value) {
        types[slot] = value instanceof RowValue row ? row.type() : type;
        shapeless[slot] = type.is(SqlType.RECORD);
        required[slot] = false;
        values[slot] = value;
    }

    void require(int slot) {
        required[slot] = true;
    }

    boolean holdsRows(Program.Destination destination) {
        return destination.field() == null
                && destination.index() == null
                && types[destination.slot()].id() == TypeId.RECORD;
    }

    /** The number of a field of a variable. */
    int field(int slot, String variable, String field) {
        if (!types[slot].hasFields()) {
            throw shapeless[slot]
                    ? Errors.error(
                            Errors.OBJECT_NOT_IN_PREREQUISITE_STATE, "record \"%s\" is not assigned yet", variable)
                    : Errors.error(Errors.SYNTAX_ERROR, "\"%s.%s\" is not a known variable", variable, field);
        }
        int number = types[slot].fieldNames().indexOf(field);
        if (number < 0) {
            throw Errors.error(Errors.UNDEFINED_COLUMN, "record \"%s\" has no field \"%s\"", variable, field);
        }
        return number;
    }

    /** Assigns to a variable or a field, or with an index to an element of either. */
    void assign(Program.Destination to, @Nullable Integer index, SqlType type, @Nullable Object value) {
        int slot = to.slot();
        if (to.field() != null) {
            int field = field(slot, to.name(), to.field());
            RowValue row = values[slot] instanceof RowValue old ? old : nulls(types[slot]);
            values[slot] = row.with(
                    field, stored(types[slot].fieldTypes().get(field), row.fields()[field], index, type, value));
        } else if (shapeless[slot] && index == null) {
            if (value != null && !(value instanceof RowValue)) {
                throw Errors.error(Errors.DATATYPE_MISMATCH, "cannot assign non-composite value to a record variable");
            }
            declare(slot, SqlType.RECORD, value);
        } else if (value == null && index == null && required[slot]) {
            throw Errors.error(
                    Errors.NULL_VALUE_NOT_ALLOWED,
                    "null value cannot be assigned to variable \"%s\" declared NOT NULL",
                    to.name());
        } else {
            values[slot] = stored(types[slot], values[slot], index, type, value);
        }
    }

    static RowValue nulls(SqlType type) {
        return new RowValue(type, new Object[type.fieldTypes().size()]);
    }

    private @Nullable Object stored(
            SqlType target, @Nullable Object old, @Nullable Integer index, SqlType type, @Nullable Object value) {
        if (index == null) {
            return convert(value, type, target);
        } else if (!target.isArray()) {
            throw Errors.error(
                    Errors.DATATYPE_MISMATCH,
                    "cannot subscript type %s because it does not support subscripting",
                    target.displayName());
        }
        List<@Nullable Object> items = new ArrayList<>(old == null ? List.of() : (List<?>) old);
        if (index < 1 || (items.isEmpty() && index > 1)) {
            throw Errors.error(SqlState.FEATURE_NOT_SUPPORTED, "an array that does not start at 1 is not supported");
        }
        Texts.checkElements(index);
        items.addAll(Collections.nCopies(Math.max(0, index - items.size()), null));
        items.set(index - 1, convert(value, type, target.element()));
        return items;
    }

    /** Mirrors exec_cast_value: by an assignment cast if there is one, and otherwise by way of text. */
    @Nullable
    Object convert(@Nullable Object value, SqlType from, SqlType to) {
        if (value == null || from.equals(to)) {
            return value;
        } else if (value instanceof RowValue row && to.hasFields()) {
            RowValue converted = nulls(to);
            for (int i = 0; i < Math.min(row.fields().length, converted.fields().length); i++) {
                converted.fields()[i] = convert(
                        row.fields()[i],
                        row.type().fieldTypes().get(i),
                        to.fieldTypes().get(i));
            }
            return converted;
        } else if (to.is(SqlType.REGCLASS)) {
            return catalog.current().regClass(from.format(value));
        }
        UnaryOperator<Object> cast = Casts.find(from, to, Casts.Context.ASSIGNMENT);
        return cast != null ? cast.apply(value) : to.parse(from.format(value));
    }
}
