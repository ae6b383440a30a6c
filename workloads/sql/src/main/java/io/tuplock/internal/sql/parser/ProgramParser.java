package io.tuplock.internal.sql.parser;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.ast.Program.Embedded;
import io.tuplock.internal.sql.ast.Program.Visible;
import io.tuplock.internal.sql.ast.Stmt;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.names.ConditionNames;
import io.tuplock.model.TuplockException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Reads the body of a routine. PL/pgSQL has no grammar apart from SQL's: most of its words are not reserved, and a
 * piece of SQL runs up to whichever of them is due next. So its blocks and loops are read here by recursive descent.
 */
public final class ProgramParser {
    /**
     * What a body must know of its routine.
     *
     * @param withoutValue what kind of routine it is, if one whose RETURN takes no value
     */
    public record Header(
            String name,
            List<String> parameters,
            boolean trigger,
            boolean returnsSet,
            @Nullable String withoutValue) {
        public static final Header ANONYMOUS =
                new Header("inline_code_block", List.of(), false, false, "function returning void");
    }

    private record Enclosing(String label, boolean isLoop) {}

    private final BodyTokens in;
    private final ProgramScope scope;
    private final SimpleActions simple;
    private final Deque<Enclosing> enclosing = new ArrayDeque<>();
    private int depth;

    private ProgramParser(String source, Header header) {
        in = new BodyTokens(source);
        scope = new ProgramScope(in, header.name, header.parameters, header.trigger);
        simple = new SimpleActions(in, scope, header);
        enclosing.push(new Enclosing(header.name, false));
    }

    public static Program plpgsql(String source, Header header) {
        try {
            return new ProgramParser(source, header).program();
        } catch (TuplockException e) {
            throw ErrorFields.withoutPosition(e);
        }
    }

    /** A body in SQL. Unless the routine returns nothing, its last statement gives the result. */
    public static Program sql(String source, Header header, boolean hasResult) {
        try {
            ProgramScope scope = new ProgramScope(new BodyTokens(""), header.name, header.parameters, false);
            List<PlStatement> body = new ArrayList<>();
            List<Stmt> statements = SqlText.parse(source);
            for (Stmt statement : statements) {
                Embedded sql = new Embedded(SqlText.unlessRefused(statement), null, scope.names);
                body.add(
                        hasResult && body.size() == statements.size() - 1
                                ? new PlStatement.Result(sql)
                                : new PlStatement.Run(
                                        new Program.Executable(sql, false, List.of()), List.of(), false, true));
            }
            return new Program(
                    scope.slots, new PlStatement.Block("", List.of(), body, List.of(), 0), Program.Conflict.USE_COLUMN);
        } catch (TuplockException e) {
            throw ErrorFields.withoutPosition(e);
        }
    }

    private Program program() {
        Program.Conflict conflict = Program.Conflict.ERROR;
        if (in.accept("#")) {
            if (!in.accept("variable_conflict") || !in.isAt("error", "use_variable", "use_column")) {
                throw in.unsupported("this option of PL/pgSQL");
            }
            conflict = Program.Conflict.valueOf(Words.constantName(in.name()));
        }
        PlStatement.Block body = block(label());
        in.accept(";");
        in.expect("");
        return new Program(scope.slots, body, conflict);
    }

    private String label() {
        if (!in.accept("<<")) {
            return "";
        }
        String label = in.name();
        in.expect(">>");
        return label;
    }

    private PlStatement.Block block(String label) {
        Visible outside = scope.names;
        enclosing.push(new Enclosing(label, false));
        List<PlStatement> declarations = new ArrayList<>();
        while (in.accept("declare")) {
            while (!in.isAt("begin", "declare")) {
                int line = in.peek(0).getLine();
                scope.declaration(label).ifPresent(action -> declarations.add(new PlStatement.Located(line, action)));
                in.expect(";");
            }
        }
        in.expect("begin");
        List<PlStatement> body = actions();
        List<PlStatement.Handler> handlers = new ArrayList<>();
        int errorSlot = scope.slots;
        if (in.accept("exception")) {
            scope.declare(label, "sqlstate", true);
            scope.declare(label, "sqlerrm", true);
            do {
                handlers.add(handler());
            } while (in.isAt("when"));
        }
        in.expect("end");
        close(label, outside);
        return new PlStatement.Block(label, declarations, body, handlers, errorSlot);
    }

    private void close(String label, Visible outside) {
        if (!in.isAt(";", "")) {
            String written = in.name();
            if (!written.equals(label)) {
                throw Errors.error(
                        Errors.SYNTAX_ERROR,
                        "end label \"%s\" %s",
                        written,
                        label.isEmpty()
                                ? "specified for unlabeled block"
                                : "differs from block's label \"" + label + "\"");
            }
        }
        enclosing.pop();
        scope.names = outside;
    }

    private PlStatement.Handler handler() {
        in.expect("when");
        List<String> conditions = new ArrayList<>();
        do {
            conditions.addAll(
                    in.accept("others")
                            ? List.of("")
                            : ConditionNames.statesOf(in.accept("sqlstate") ? simple.sqlState() : in.name()));
        } while (in.accept("or"));
        in.expect("then");
        return new PlStatement.Handler(conditions, actions());
    }

    private List<PlStatement> actions() {
        if (++depth > SqlText.MAX_DEPTH) {
            throw Errors.error(
                    Errors.STATEMENT_TOO_COMPLEX,
                    "a routine's statements can nest at most %s levels deep",
                    SqlText.MAX_DEPTH);
        }
        List<PlStatement> actions = new ArrayList<>();
        while (!in.isAt("end", "exception", "when", "else", "elsif", "elseif")) {
            int line = in.peek(0).getLine();
            action().forEach(action -> actions.add(new PlStatement.Located(line, action)));
            in.expect(";");
        }
        depth--;
        return actions;
    }

    private List<PlStatement> action() {
        String label = label();
        if (in.isAt("declare", "begin")) {
            return List.of(block(label));
        } else if (in.isAt("loop", "while", "for", "foreach")) {
            return List.of(loop(label));
        } else if (!label.isEmpty()) {
            throw in.mistake();
        } else if (in.accept("if")) {
            return List.of(conditional());
        } else if (in.accept("case")) {
            return choice();
        }
        return in.isAt("exit", "continue") && !in.word(1).matches(":?=") ? List.of(leave()) : simple.read();
    }

    private PlStatement conditional() {
        List<PlStatement.Branch> branches = new ArrayList<>();
        do {
            branches.add(branch(scope.expression("then")));
        } while (in.accept("elsif", "elseif"));
        List<PlStatement> otherwise = in.accept("else") ? actions() : List.of();
        in.expect("end", "if");
        return new PlStatement.If(branches, otherwise);
    }

    private PlStatement.Branch branch(Embedded condition) {
        in.expect("then");
        return new PlStatement.Branch(condition, actions());
    }

    /** A subject is evaluated once, into a variable that each branch then tests with IN. */
    private List<PlStatement> choice() {
        List<PlStatement> actions = new ArrayList<>();
        String subject = "case subject " + scope.slots;
        if (!in.isAt("when")) {
            Embedded value = scope.expression("when");
            actions.add(new PlStatement.Hold(scope.declare("", subject, true), value));
        }
        List<PlStatement.Branch> branches = new ArrayList<>();
        while (in.accept("when")) {
            List<Token> test = in.until("then");
            if (!actions.isEmpty()) {
                test = BodyTokens.between('"' + subject + "\" IN (", test, ")");
                test.remove(test.size() - 1);
            }
            branches.add(branch(scope.expression(test)));
        }
        PlStatement notFound = new PlStatement.Raise("exception", "20000", "case not found", List.of(), Map.of());
        actions.add(new PlStatement.If(branches, in.accept("else") ? actions() : List.of(notFound)));
        in.expect("end", "case");
        return actions;
    }

    private PlStatement loop(String label) {
        Visible outside = scope.names;
        enclosing.push(new Enclosing(label, true));
        PlStatement loop;
        if (in.accept("foreach")) {
            List<Program.Destination> into = scope.destinations();
            if (in.isAt("slice")) {
                throw in.unsupported("FOREACH with SLICE");
            }
            in.expect("in", "array");
            loop = new PlStatement.ForEach(label, into, scope.expression("loop"), loopBody());
        } else if (in.accept("for")) {
            loop = isRange() ? range(label) : rows(label);
        } else {
            loop = new PlStatement.Loop(label, in.accept("while") ? scope.expression("loop") : null, loopBody());
        }
        close(label, outside);
        return loop;
    }

    private boolean isRange() {
        int ahead = 0;
        while (!in.word(ahead).matches("\\.\\.|loop|;|")) {
            ahead++;
        }
        return in.word(ahead).equals("..");
    }

    private PlStatement range(String label) {
        String counter = in.name();
        in.expect("in");
        boolean reverse = in.accept("reverse");
        Embedded from = scope.expression("..");
        in.expect("..");
        Embedded to = scope.expression("by", "loop");
        Embedded step = in.accept("by") ? scope.expression("loop") : null;
        return new PlStatement.ForRange(
                label, scope.declare(label, counter, false), reverse, from, to, step, loopBody());
    }

    private PlStatement rows(String label) {
        List<Program.Destination> into = scope.destinations();
        in.expect("in");
        Program.Executable query = scope.query("loop");
        int commitsBefore = simple.commits;
        List<PlStatement> body = loopBody();
        return new PlStatement.ForRows(label, into, query, body, simple.commits > commitsBefore);
    }

    private List<PlStatement> loopBody() {
        in.expect("loop");
        List<PlStatement> body = actions();
        in.expect("end", "loop");
        return body;
    }

    private PlStatement leave() {
        boolean continues = BodyTokens.word(in.next()).equals("continue");
        String label = in.isAt(";", "when") ? "" : in.name();
        Enclosing target = enclosing.stream()
                .filter(each -> label.isEmpty() ? each.isLoop : each.label.equals(label))
                .findFirst()
                .orElseThrow(() -> new TuplockException(
                        Errors.SYNTAX_ERROR,
                        !label.isEmpty()
                                ? "there is no label \"" + label
                                        + "\" attached to any block or loop enclosing this statement"
                                : continues
                                        ? "CONTINUE cannot be used outside a loop"
                                        : "EXIT cannot be used outside a loop, unless it has a label"));
        if (continues && !target.isLoop) {
            throw Errors.error(Errors.SYNTAX_ERROR, "block label \"%s\" cannot be used in CONTINUE", label);
        }
        PlStatement leave = new PlStatement.Leave(continues, label);
        return in.accept("when")
                ? new PlStatement.If(List.of(new PlStatement.Branch(scope.expression(), List.of(leave))), List.of())
                : leave;
    }
}
