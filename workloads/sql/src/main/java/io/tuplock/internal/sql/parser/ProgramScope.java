package io.tuplock.internal.sql.parser;

import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Program.Destination;
import io.tuplock.internal.sql.ast.Program.Embedded;
import io.tuplock.internal.sql.ast.Program.Visible;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/** The variables in scope as a routine's body is read, and the reading of whatever uses them. */
final class ProgramScope {
    private final BodyTokens in;
    Visible names = new Visible(null, "", "", -1, true);
    int slots;

    /** Declares the parameters, by name and by number, and the variables that every routine of the kind has. */
    ProgramScope(BodyTokens in, String routine, List<String> parameters, boolean trigger) {
        this.in = in;
        for (String parameter : parameters) {
            alias(routine, "$" + (slots + 1), slots);
            declare(routine, parameter, false);
        }
        declare(routine, "found", false);
        (trigger ? Program.TRIGGER_VARIABLES : List.<String>of()).forEach(name -> declare(routine, name, false));
    }

    int declare(String label, String name, boolean constant) {
        names = new Visible(names, label, name, slots, constant);
        return slots++;
    }

    private void alias(String label, String name, int slot) {
        names = new Visible(names, label, name, slot, false);
    }

    /** Reads one declaration. An alias needs no action. */
    Optional<PlStatement> declaration(String label) {
        String name = in.name();
        if (in.accept("alias")) {
            in.expect("for");
            alias(label, name, destination().slot());
            return Optional.empty();
        } else if (in.isAt("cursor", "scroll", "no", "refcursor")) {
            throw in.unsupported("a cursor");
        }
        boolean constant = in.accept("constant");
        List<Token> type = in.until("not", ":=", "=", "default");
        boolean notNull = in.accept("not");
        if (notNull) {
            in.expect("null");
        }
        Embedded value = in.accept(":=", "=", "default") ? expression() : null;
        String last = BodyTokens.word(type.get(type.size() - 1));
        boolean copied =
                type.size() > 2 && BodyTokens.word(type.get(type.size() - 2)).equals("%");
        if (copied && !last.matches("(row)?type")) {
            throw Unsupported.syntaxError(type.get(type.size() - 1));
        }
        List<String> like = type.stream()
                .limit(copied ? type.size() - 2 : 0)
                .map(Words::text)
                .filter(part -> !part.equals("."))
                .toList();
        Visible outside = names;
        Destination variable = new Destination(declare(label, name, constant), name, null, null);
        return Optional.of(new PlStatement.Declare(
                variable, copied ? null : SqlText.type(type), like, last.equals("rowtype"), outside, notNull, value));
    }

    Destination destination() {
        String name = in.name();
        String second = in.accept(".") ? in.name() : null;
        Visible variable = second == null ? null : names.find(name, second);
        String field = variable == null ? second : in.accept(".") ? in.name() : null;
        variable = variable == null ? names.find(null, name) : variable;
        if (variable == null) {
            throw Errors.error(
                    Errors.SYNTAX_ERROR, "\"%s\" is not a known variable", second == null ? name : name + "." + second);
        } else if (variable.constant()) {
            throw Errors.error("22005", "variable \"%s\" is declared CONSTANT", variable.name());
        }
        Embedded index = null;
        if (in.accept("[")) {
            index = expression("]");
            in.expect("]");
        }
        if (in.isAt(".", "[")) {
            throw in.unsupported("assignment to a part of a part of a variable");
        }
        return new Destination(variable.slot(), variable.name(), field, index);
    }

    List<Destination> destinations() {
        List<Destination> all = new ArrayList<>();
        do {
            all.add(destination());
        } while (in.accept(","));
        return all;
    }

    /** Reads an expression, up to a semicolon or any of these words. */
    Embedded expression(String... ends) {
        return expression(in.until(ends));
    }

    /** As in PostgreSQL, an expression is anything that may follow SELECT. */
    Embedded expression(List<Token> tokens) {
        Stmt query = SqlText.statement(BodyTokens.between("SELECT", tokens, ""));
        return new Embedded(query, SqlText.expression(tokens), names);
    }

    Embedded statement(List<Token> tokens) {
        return new Embedded(SqlText.statement(BodyTokens.between("", tokens, "")), null, names);
    }

    /** Reads a query, or EXECUTE with its text and parameters. */
    Program.Executable query(String... ends) {
        if (!in.accept("execute")) {
            return new Program.Executable(statement(in.until(ends)), false, List.of());
        }
        return new Program.Executable(expression("using", "loop"), true, using());
    }

    List<Embedded> using() {
        return in.accept("using") ? expressions("into", "loop") : List.of();
    }

    /** Reads a list with commas. */
    List<Embedded> expressions(String... ends) {
        String[] all = Stream.concat(Stream.of(","), Stream.of(ends)).toArray(String[]::new);
        List<Embedded> list = new ArrayList<>();
        do {
            list.add(expression(all));
        } while (in.accept(","));
        return list;
    }
}
