package io.tuplock.internal.sql.routine;

import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Program.Destination;
import io.tuplock.internal.sql.catalog.TableDef;
import io.tuplock.internal.sql.client.Command;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.routine.Spi.Typed;
import io.tuplock.internal.sql.type.RowValue;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Performs the statements of one call that hold no others. */
final class Effects {
    private final RoutineRunner owner;
    private final Frame frame;
    private final Spi sql;
    private final RoutineResult outcome;
    private final int foundSlot;
    private long rowCount;

    /** Whether only CALL and DO lie between this call and a client that has no transaction block. */
    final boolean topLevel;

    /** How many blocks with handlers are open. */
    int subtransactions;

    /** The error whose handler is running. */
    @Nullable
    TuplockException handled;

    Effects(RoutineRunner owner, Frame frame, Spi sql, RoutineResult outcome, int foundSlot, boolean topLevel) {
        this.owner = owner;
        this.frame = frame;
        this.sql = sql;
        this.outcome = outcome;
        this.foundSlot = foundSlot;
        this.topLevel = topLevel;
    }

    boolean mayCommit() {
        return topLevel && subtransactions == 0;
    }

    void setFound(boolean found) {
        frame.values[foundSlot] = found;
    }

    void perform(PlStatement action) {
        if (action instanceof PlStatement.Assign assign) {
            assign(assign.destination(), sql.evaluate(assign.value()));
        } else if (action instanceof PlStatement.Run run) {
            run(run);
        } else if (action instanceof PlStatement.Declare declare) {
            declare(declare);
        } else if (action instanceof PlStatement.Return end) {
            if (end.value() != null) {
                outcome.add(sql.evaluate(end.value()));
            }
        } else if (action instanceof PlStatement.ReturnNext next) {
            if (next.value() == null) {
                outcome.addOutputs();
            } else {
                outcome.add(sql.evaluate(next.value()));
            }
        } else if (action instanceof PlStatement.ReturnQuery query) {
            rowCount = collect(query.query(), outcome::checkQuery);
            setFound(rowCount > 0);
        } else if (action instanceof PlStatement.Result result) {
            collect(new Program.Executable(result.query(), false, List.of()), outcome::checkResult);
        } else if (action instanceof PlStatement.Hold hold) {
            Typed value = sql.evaluate(hold.value());
            frame.declare(hold.slot(), value.type(), value.value());
        } else if (action instanceof PlStatement.Raise raise) {
            new Raising(owner.session, sql).raise(raise, handled);
        } else if (action instanceof PlStatement.Diagnose diagnose) {
            assign(diagnose.destination(), diagnostic(diagnose.item()));
        } else {
            endTransaction(((PlStatement.EndTransaction) action).commit());
        }
    }

    void assign(Destination to, Typed value) {
        Integer index = null;
        if (to.index() != null) {
            index = (Integer) sql.evaluate(to.index(), SqlType.INT4);
            if (index == null) {
                throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "array subscript in assignment must not be null");
            }
        }
        frame.assign(to, index, value.type(), value.value());
    }

    /** One variable of a row type takes the whole row. Otherwise each takes a column, or NULL if there is none left. */
    void assign(List<Destination> into, RowValue row) {
        if (into.size() == 1 && frame.holdsRows(into.get(0))) {
            assign(into.get(0), new Typed(row.type(), row));
            return;
        }
        for (int i = 0; i < into.size(); i++) {
            assign(
                    into.get(i),
                    i < row.fields().length
                            ? new Typed(row.type().fieldTypes().get(i), row.fields()[i])
                            : new Typed(SqlType.TEXT, null));
        }
    }

    private void declare(PlStatement.Declare declare) {
        int slot = declare.variable().slot();
        frame.declare(slot, declare.type() != null ? owner.type(declare.type()) : copiedType(declare), null);
        if (declare.notNull()) {
            frame.require(slot);
        }
        if (declare.value() != null || declare.notNull()) {
            assign(
                    declare.variable(),
                    declare.value() == null ? new Typed(SqlType.TEXT, null) : sql.evaluate(declare.value()));
        }
    }

    /** {@code %ROWTYPE} of a table, or {@code %TYPE} of a variable or a column. */
    private SqlType copiedType(PlStatement.Declare declare) {
        List<String> parts = declare.like();
        String last = parts.get(parts.size() - 1);
        Program.Visible variable =
                parts.size() == 1 && !declare.ofRow() ? declare.names().find(null, last) : null;
        if (variable != null) {
            return frame.type(variable.slot());
        }
        List<String> path = declare.ofRow() ? parts : parts.subList(0, parts.size() - 1);
        if (path.isEmpty()) {
            throw Errors.error(Errors.UNDEFINED_OBJECT, "variable \"%s\" does not exist", last);
        }
        Name name = new Name(path.size() > 1 ? path.get(0) : null, path.get(path.size() - 1), 0);
        if (!(owner.session.catalog().current().relation(name).orElse(null) instanceof TableDef table)) {
            throw Errors.error(Errors.UNDEFINED_TABLE, "relation \"%s\" does not exist", name.qualified());
        }
        return declare.ofRow()
                ? table.rowType()
                : table.columns()
                        .get(table.targetColumns(List.of(new Name(last, 0)))[0])
                        .type();
    }

    /** SELECT INTO stops at the first row, and so locks no other. With STRICT it must look for a second. */
    private void run(PlStatement.Run run) {
        List<RowValue> rows = new ArrayList<>(2);
        SqlType[] rowType = {SqlType.VOID};
        boolean dynamic = run.statement().dynamic();
        boolean[] single = {run.strict()};
        rowCount = sql.run(run.statement(), mayCommit(), new Spi.Receiver() {
            @Override
            public void describe(SqlType row, Command command) {
                rowType[0] = row;
                single[0] |= !dynamic && command != Command.SELECT;
            }

            @Override
            public boolean accept(RowValue row) {
                if (!run.into().isEmpty() && rows.size() < 2) {
                    rows.add(row);
                }
                return run.into().isEmpty() || dynamic || (single[0] && rows.size() < 2);
            }
        });
        if (!dynamic && sql.command != null && sql.command != Command.DO && sql.command != Command.CALL) {
            setFound(rowCount > 0);
        }
        if (sql.command == Command.CALL && rowType[0].hasFields()) {
            throw Errors.error(
                    SqlState.FEATURE_NOT_SUPPORTED, "CALL of a procedure with outputs is not supported in a routine");
        } else if (!run.into().isEmpty()) {
            assign(run.into(), chosenRow(rows, rowType[0], run.strict(), single[0]));
        } else if (rowType[0].hasFields() && !run.discards()) {
            throw Errors.error(Errors.SYNTAX_ERROR, "query has no destination for result data");
        }
    }

    private static RowValue chosenRow(List<RowValue> rows, SqlType type, boolean atLeastOne, boolean atMostOne) {
        if (!type.hasFields()) {
            throw Errors.error(Errors.SYNTAX_ERROR, "INTO used with a command that cannot return data");
        } else if (rows.isEmpty() && atLeastOne) {
            throw Errors.error("P0002", "query returned no rows");
        } else if (rows.size() > 1 && atMostOne) {
            throw Errors.error("P0003", "query returned more than one row");
        }
        return rows.isEmpty() ? Frame.nulls(type) : rows.get(0);
    }

    /** A function of one value stops at its first row. */
    private long collect(Program.Executable query, Consumer<SqlType> check) {
        SqlType[] rowType = {SqlType.VOID};
        long count = sql.run(query, false, new Spi.Receiver() {
            @Override
            public void describe(SqlType row, Command command) {
                rowType[0] = row;
                check.accept(row);
            }

            @Override
            public boolean accept(RowValue row) {
                outcome.addRow(row);
                return outcome.isSet;
            }
        });
        if (!rowType[0].hasFields()) {
            throw outcome.resultMismatch();
        }
        return count;
    }

    private Typed diagnostic(String item) {
        if (item.equals("row_count")) {
            return new Typed(SqlType.INT8, rowCount);
        } else if (handled == null) {
            throw Errors.error("0Z002", "GET STACKED DIAGNOSTICS cannot be used outside an exception handler");
        }
        return new Typed(
                SqlType.TEXT,
                switch (item) {
                    case "returned_sqlstate" -> handled.sqlState();
                    case "message_text" -> handled.getMessage();
                    case "pg_exception_detail" -> handled.detail().orElse("");
                    default -> handled.hint().orElse("");
                });
    }

    private void endTransaction(boolean commit) {
        if (!topLevel) {
            throw Errors.error("2D000", "invalid transaction termination");
        } else if (subtransactions > 0) {
            throw Errors.error("2D000", "cannot %s while a subtransaction is active", commit ? "commit" : "roll back");
        }
        owner.host.endTransaction(commit);
    }
}
