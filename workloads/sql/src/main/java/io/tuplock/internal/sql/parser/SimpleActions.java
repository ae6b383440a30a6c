package io.tuplock.internal.sql.parser;

import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program.Destination;
import io.tuplock.internal.sql.ast.Program.Embedded;
import io.tuplock.internal.sql.ast.Program.Executable;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.names.ConditionNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** Reads the statements of PL/pgSQL that hold no others, each up to its semicolon. */
final class SimpleActions {
    private static final Set<String> LEVELS = Set.of("debug", "log", "info", "notice", "warning", "exception");
    private static final Set<String> OPTIONS =
            Set.of("message", "detail", "hint", "errcode", "column", "constraint", "datatype", "table", "schema");
    private static final Set<String> STACKED =
            Set.of("returned_sqlstate", "message_text", "pg_exception_detail", "pg_exception_hint");

    private final BodyTokens in;
    private final ProgramScope scope;
    private final ProgramParser.Header header;

    /** How many statements so far might end the transaction. */
    int commits;

    SimpleActions(BodyTokens in, ProgramScope scope, ProgramParser.Header header) {
        this.in = in;
        this.scope = scope;
        this.header = header;
    }

    List<PlStatement> read() {
        if (Set.of(":=", "=", "[", ".").contains(in.word(1)) && !in.isAt("select", "perform", "return")) {
            Destination destination = scope.destination();
            if (!in.accept(":=", "=")) {
                throw in.mistake();
            }
            return List.of(new PlStatement.Assign(destination, scope.expression()));
        } else if (in.isAt("open", "fetch", "move", "close")) {
            throw in.unsupported("a cursor");
        } else if (in.accept("null")) {
            return List.of();
        } else if (in.accept("get")) {
            return diagnostics();
        }
        commits += in.isAt("commit", "rollback", "call", "do") ? 1 : 0;
        if (in.isAt("commit", "rollback") && in.word(1).equals(";")) {
            return List.of(
                    new PlStatement.EndTransaction(BodyTokens.word(in.next()).equals("commit")));
        } else if (in.accept("perform")) {
            Embedded query = new Embedded(scope.expression().statement(), null, scope.names);
            return List.of(new PlStatement.Run(new Executable(query, false, List.of()), List.of(), false, true));
        } else if (in.accept("return")) {
            return List.of(returning());
        } else if (in.accept("raise")) {
            return List.of(raise());
        } else if (in.accept("assert")) {
            return List.of(assertion());
        }
        return List.of(in.accept("execute") ? dynamic() : sql());
    }

    private PlStatement returning() {
        if (in.isAt("next", "query") && !header.returnsSet()) {
            throw Errors.error(
                    Errors.DATATYPE_MISMATCH,
                    "cannot use RETURN %s in a non-SETOF function",
                    Words.constantName(in.word(0)));
        } else if (in.accept("query")) {
            return new PlStatement.ReturnQuery(scope.query());
        }
        boolean next = in.accept("next");
        String obstacle = header.returnsSet() && !next ? "function returning set" : header.withoutValue();
        if (obstacle != null && !in.isAt(";")) {
            throw Errors.error(
                    obstacle.endsWith("procedure") ? Errors.SYNTAX_ERROR : Errors.DATATYPE_MISMATCH,
                    "RETURN%s cannot have a parameter in %s",
                    next ? " NEXT" : "",
                    obstacle);
        }
        Embedded value = obstacle == null ? scope.expression() : null;
        return next ? new PlStatement.ReturnNext(value) : new PlStatement.Return(value);
    }

    private PlStatement raise() {
        String level = LEVELS.contains(in.word(0)) ? BodyTokens.word(in.next()) : "exception";
        String sqlState = null;
        String format = null;
        List<Embedded> arguments = List.of();
        if (in.peek(0).getType() == SqlLexer.STRING) {
            format = in.string();
            arguments = in.accept(",") ? scope.expressions("using") : arguments;
            long wanted = format.replace("%%", "").chars().filter(c -> c == '%').count();
            if (wanted != arguments.size()) {
                throw Errors.error(
                        Errors.SYNTAX_ERROR,
                        "too %s parameters specified for RAISE",
                        wanted > arguments.size() ? "few" : "many");
            }
        } else if (!in.isAt(";", "using")) {
            sqlState = in.accept("sqlstate") ? sqlState() : in.name();
            ConditionNames.statesOf(sqlState);
        }
        Map<String, Embedded> options = new LinkedHashMap<>();
        for (boolean more = in.accept("using"); more; more = in.accept(",")) {
            if (!OPTIONS.contains(in.word(0))) {
                throw Unsupported.near(in.peek(0), "unrecognized RAISE statement option");
            }
            String option = in.name();
            if (!in.accept("=", ":=")) {
                throw in.mistake();
            }
            options.put(option, scope.expression(","));
        }
        return new PlStatement.Raise(level, sqlState, format, arguments, options);
    }

    String sqlState() {
        Token written = in.peek(0);
        String state = in.string();
        if (!ConditionNames.isState(state)) {
            throw Unsupported.near(written, "invalid SQLSTATE code");
        }
        return state;
    }

    private PlStatement assertion() {
        PlStatement.Branch holds = new PlStatement.Branch(scope.expression(","), List.of());
        List<Token> message =
                in.accept(",") ? in.until() : List.of(SqlText.tokens("NULL").get(0));
        List<Token> shown = BodyTokens.between("coalesce((", message, ")::text, 'assertion failed')");
        Embedded text = scope.expression(shown.subList(0, shown.size() - 1));
        return new PlStatement.If(
                List.of(holds), List.of(new PlStatement.Raise("exception", "P0004", "%", List.of(text), Map.of())));
    }

    private List<PlStatement> diagnostics() {
        boolean stacked = !in.accept("current") && in.accept("stacked");
        in.expect("diagnostics");
        List<PlStatement> items = new ArrayList<>();
        do {
            Destination destination = scope.destination();
            if (!in.accept("=", ":=")) {
                throw in.mistake();
            } else if (stacked ? !STACKED.contains(in.word(0)) : !in.isAt("row_count")) {
                throw in.unsupported("diagnostics item " + Words.constantName(in.word(0)));
            }
            items.add(new PlStatement.Diagnose(destination, in.name()));
        } while (in.accept(","));
        return items;
    }

    private PlStatement dynamic() {
        Embedded text = scope.expression("into", "using");
        List<Embedded> using = scope.using();
        boolean hasInto = in.accept("into");
        boolean strict = hasInto && in.accept("strict");
        List<Destination> into = hasInto ? scope.destinations() : List.of();
        return new PlStatement.Run(
                new Executable(text, true, using.isEmpty() ? scope.using() : using), into, strict, true);
    }

    /** An INTO may stand anywhere in the statement, except after INSERT or MERGE, where it is SQL's own. */
    private PlStatement sql() {
        List<Token> tokens = new ArrayList<>();
        List<Destination> into = List.of();
        boolean strict = false;
        for (String previous = ""; !in.isAt(";"); ) {
            if (!previous.matches("insert|merge") && into.isEmpty() && in.accept("into")) {
                strict = in.accept("strict");
                into = scope.destinations();
            } else {
                previous = in.word(0);
                tokens.add(in.next());
            }
        }
        if (tokens.isEmpty()) {
            throw in.mistake();
        }
        return new PlStatement.Run(new Executable(scope.statement(tokens), false, List.of()), into, strict, false);
    }
}
