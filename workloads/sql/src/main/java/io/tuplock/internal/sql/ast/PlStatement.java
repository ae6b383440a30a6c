package io.tuplock.internal.sql.ast;

import io.tuplock.internal.sql.ast.Program.Destination;
import io.tuplock.internal.sql.ast.Program.Embedded;
import io.tuplock.internal.sql.ast.Program.Executable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement of PL/pgSQL. A label that was not written is empty. */
public sealed interface PlStatement {
    /** Another action, and the line of the body on which it starts. */
    record Located(int line, PlStatement action) implements PlStatement {}

    /** With a type, a plain declaration. Otherwise its type is like that of a variable, a column or a table's row. */
    record Declare(
            Destination variable,
            @Nullable TypeName type,
            List<String> like,
            boolean ofRow,
            Program.Visible names,
            boolean notNull,
            @Nullable Embedded value)
            implements PlStatement {}

    /** The conditions are SQLSTATEs, or for OTHERS the empty string. */
    record Handler(List<String> conditions, List<PlStatement> body) {}

    /** With handlers, the body is a subtransaction, and {@code errorSlot} and the next are SQLSTATE and SQLERRM. */
    record Block(
            String label, List<PlStatement> declarations, List<PlStatement> body, List<Handler> handlers, int errorSlot)
            implements PlStatement {}

    record Assign(Destination destination, Embedded value) implements PlStatement {}

    /** Gives a slot both the value and the type of an expression, as CASE does for its subject. */
    record Hold(int slot, Embedded value) implements PlStatement {}

    record Branch(Embedded condition, List<PlStatement> body) {}

    record If(List<Branch> branches, List<PlStatement> otherwise) implements PlStatement {}

    /** LOOP, or with a condition WHILE. */
    record Loop(String label, @Nullable Embedded condition, List<PlStatement> body) implements PlStatement {}

    record ForRange(
            String label,
            int slot,
            boolean reverse,
            Embedded from,
            Embedded to,
            @Nullable Embedded step,
            List<PlStatement> body)
            implements PlStatement {}

    /** {@code mayCommit} says whether the body has a COMMIT, a ROLLBACK, or a CALL or DO that might. */
    record ForRows(String label, List<Destination> into, Executable query, List<PlStatement> body, boolean mayCommit)
            implements PlStatement {}

    record ForEach(String label, List<Destination> into, Embedded array, List<PlStatement> body)
            implements PlStatement {}

    /** EXIT, or CONTINUE. */
    record Leave(boolean continues, String label) implements PlStatement {}

    record Return(@Nullable Embedded value) implements PlStatement {}

    record ReturnNext(@Nullable Embedded value) implements PlStatement {}

    record ReturnQuery(Executable query) implements PlStatement {}

    /** The last statement of a function in SQL, whose rows are the function's result. */
    record Result(Embedded query) implements PlStatement {}

    /** With no state, format or options, it raises again the error that is being handled. */
    record Raise(
            String level,
            @Nullable String sqlState,
            @Nullable String format,
            List<Embedded> arguments,
            Map<String, Embedded> options)
            implements PlStatement {}

    /** Runs a statement. If it discards, as PERFORM does, the statement may give rows that go nowhere. */
    record Run(Executable statement, List<Destination> into, boolean strict, boolean discards) implements PlStatement {}

    /** One item of GET DIAGNOSTICS, such as {@code row_count}. */
    record Diagnose(Destination destination, String item) implements PlStatement {}

    record EndTransaction(boolean commit) implements PlStatement {}
}
