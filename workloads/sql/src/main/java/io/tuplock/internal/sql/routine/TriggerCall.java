package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.ObjectDefinition;
import io.tuplock.internal.sql.ast.ObjectDefinition.TriggerEvent;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.catalog.RoutineDef;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.catalog.TriggerDef;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.function.Routines;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a trigger's condition and its function the variables that they read. */
record TriggerCall(RoutineRunner owner, TriggerDef trigger, TableDef table) {
    Routines.TriggerCondition condition() {
        Expression condition = trigger.spec().condition();
        if (condition == null) {
            return (old, row) -> true;
        }
        Frame frame = new Frame(2, owner.session.catalog());
        frame.declare(0, table.rowType(), null);
        frame.declare(1, table.rowType(), null);
        Program.Visible names = new Program.Visible(new Program.Visible(null, "", "old", 0, true), "", "new", 1, true);
        Captures variables = new Captures(names, Program.Conflict.ERROR, frame);
        Expr test = owner.session
                .catalog()
                .under(trigger.path(), () -> owner.planner.triggerCondition(condition, variables));
        return (old, row) -> {
            frame.values[0] = old;
            frame.values[1] = row;
            return variables.take(frame) && test.holds();
        };
    }

    @Nullable
    RowValue fire(TriggerEvent event, @Nullable RowValue old, @Nullable RowValue row) {
        RoutineDef routine = (RoutineDef)
                owner.session.catalog().current().object(trigger.functionOid()).orElseThrow();
        ObjectDefinition.CreateTrigger spec = trigger.spec();
        SqlType rowType = row != null ? row.type() : old != null ? old.type() : table.rowType();
        Frame frame = new Frame(routine.body().slots(), owner.session.catalog());
        for (int i = 0; i < Program.TRIGGER_VARIABLES.size(); i++) {
            int slot = i + 1;
            switch (Program.TRIGGER_VARIABLES.get(i)) {
                case "new" -> frame.declare(slot, rowType, row);
                case "old" -> frame.declare(slot, rowType, old);
                case "tg_name" -> frame.declare(slot, SqlType.NAME, trigger.name());
                case "tg_when" -> frame.declare(slot, SqlType.TEXT, spec.before() ? "BEFORE" : "AFTER");
                case "tg_level" -> frame.declare(slot, SqlType.TEXT, spec.forEachRow() ? "ROW" : "STATEMENT");
                case "tg_op" -> frame.declare(slot, SqlType.TEXT, event.name());
                case "tg_relid" -> frame.declare(slot, SqlType.OID, Integer.toUnsignedLong(table.oid()));
                case "tg_table_schema" -> frame.declare(slot, SqlType.NAME, table.schema());
                case "tg_nargs" ->
                    frame.declare(slot, SqlType.INT4, spec.arguments().size());
                case "tg_argv" -> {
                    frame.declare(slot, SqlType.TEXT_ARRAY, spec.arguments().isEmpty() ? null : spec.arguments());
                    frame.zeroBased = slot;
                }
                default -> frame.declare(slot, SqlType.NAME, table.name());
            }
        }
        // Only what a BEFORE trigger for a row returns is looked at.
        RoutineResult outcome = new RoutineResult(
                spec.before() && spec.forEachRow() ? rowType : SqlType.RECORD, false, List.of(), true, frame);
        owner.call(routine, routine.name() + "()", frame, outcome, 0, false);
        if (outcome.rows.isEmpty()) {
            throw Errors.error("2F005", "control reached end of trigger procedure without RETURN");
        }
        return (RowValue) outcome.rows.get(0);
    }
}
