package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.RoutineVariables;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.TypeId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The variables that one plan reads. Their values are copied as it starts, so a loop's body cannot change them under
 * the loop's query. The plan fits any call in which they have the types that they had when it was made.
 */
final class Captures implements RoutineVariables {
    private static final class Capture extends Expr {
        private final int slot;
        private final SqlType slotType;
        private final int field;
        private @Nullable Object value;

        /** The field is -1 for the whole variable. */
        Capture(int slot, SqlType slotType, int field) {
            super(field < 0 ? slotType : known(slotType.fieldTypes().get(field)), List.of(), 0, false);
            this.slot = slot;
            this.slotType = slotType;
            this.field = field;
        }

        private static SqlType known(SqlType type) {
            return type.is(SqlType.UNKNOWN) ? SqlType.TEXT : type;
        }

        void read(Frame frame) {
            Object whole = frame.values[slot];
            value = field >= 0 && whole instanceof RowValue row ? row.fields()[field] : whole;
        }

        @Override
        public @Nullable Object value() {
            return value;
        }
    }

    private final Program.Visible names;
    private final Program.Conflict conflict;
    private final List<Capture> captures = new ArrayList<>();
    private Frame frame;
    private boolean constant;

    Captures(Program.Visible names, Program.Conflict conflict, Frame frame) {
        this.names = names;
        this.conflict = conflict;
        this.frame = frame;
    }

    /** Takes the values of a call's variables, unless one has another type there. */
    boolean take(Frame caller) {
        for (int i = 0; i < captures.size(); i++) {
            Capture capture = captures.get(i);
            if (!capture.slotType.equals(caller.type(capture.slot))) {
                return false;
            }
            capture.read(caller);
        }
        frame = caller;
        return true;
    }

    @Override
    public @Nullable Expr find(@Nullable String qualifier, String name) {
        Program.Visible variable = names.find(qualifier, name);
        if (variable != null && frame.type(variable.slot()) != null) {
            return capture(variable.slot(), -1);
        }
        Program.Visible row = qualifier == null ? null : names.find(null, qualifier);
        if (row == null
                || frame.type(row.slot()) == null
                || frame.type(row.slot()).id() != TypeId.RECORD) {
            return null;
        }
        return capture(row.slot(), frame.field(row.slot(), row.name(), name));
    }

    private Expr capture(int slot, int field) {
        Capture capture = new Capture(slot, frame.type(slot), field);
        capture.read(frame);
        if (!constant) {
            captures.add(capture);
        }
        return constant && slot != frame.zeroBased ? new Constant(capture.type(), capture.value) : capture;
    }

    @Override
    public boolean areRead() {
        return !captures.isEmpty();
    }

    @Override
    public void treatAsConstants(boolean constant) {
        this.constant = constant;
    }

    @Override
    public Program.Conflict conflict() {
        return conflict;
    }

    @Override
    public int lowerBound(Expr array) {
        return array instanceof Capture capture && capture.slot == frame.zeroBased ? 0 : 1;
    }
}
