package io.tuplock.internal.pgbench.script;

import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.SqlTemplate.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;

/** Gives a file's SQL commands and backslash commands, one at a time. */
final class ScriptReader {
    private static final Pattern META = Pattern.compile("\\\\(!|[^\\s\\\\]*)");
    private static final Pattern QUOTED_VARIABLE = Pattern.compile("(?<!:):(" + Variables.NAME + ")");

    /**
     * A backslash command.
     *
     * @param name in lower case, without the backslash
     * @param rest what follows the name, to the end of the line
     */
    record Meta(Place place, String name, String rest) {
        Place restPlace() {
            return place.after("\\" + name);
        }

        List<String> words() {
            String text = rest.replace("\\\n", " ").strip();
            return text.isEmpty() ? List.of() : List.of(text.split("\\s+"));
        }

        String oneLine() {
            return ("\\" + name + " " + String.join(" ", words())).strip();
        }

        void refuseShell() {
            if (List.of("shell", "setshell", "!").contains(name)) {
                throw place.error("\\" + name + " is refused: tuplock runs no shell commands");
            }
        }
    }

    private final String file;
    private final ScriptLexer lexer;
    private Token token;
    private Token opener;

    ScriptReader(String file, String text) {
        this.file = file;
        lexer = new ScriptLexer(CharStreams.fromString(text));
        token = lexer.nextToken();
        opener = token;
    }

    /** Skips blanks, comments and empty statements, and says whether anything follows. */
    boolean hasNext() {
        while (isBlank() || token.getType() == ScriptLexer.SEMICOLON) {
            advance();
        }
        return token.getType() != Token.EOF;
    }

    boolean nextIsMeta() {
        return token.getType() == ScriptLexer.META;
    }

    Meta readMeta() {
        Matcher matcher = META.matcher(token.getText());
        String name = matcher.lookingAt() ? matcher.group(1) : "";
        Meta meta = new Meta(
                place(token), name.toLowerCase(Locale.ROOT), token.getText().substring(1 + name.length()));
        advance();
        return meta;
    }

    /** Reads up to a semicolon, a backslash command or the end. */
    SqlTemplate readSql() {
        Place place = place(token);
        StringBuilder text = new StringBuilder();
        List<Reference> references = new ArrayList<>();
        boolean compound = false;
        int end = 0;
        for (; token.getType() != ScriptLexer.SEMICOLON && token.getType() != Token.EOF && !nextIsMeta(); advance()) {
            compound |= token.getType() == ScriptLexer.JOIN;
            findReferences(text, references);
            text.append(sqlText());
            end = isBlank() ? end : text.length();
        }
        String source = text.substring(0, end);
        references.removeIf(reference -> reference.start() >= source.length());
        return new SqlTemplate(place, source, List.copyOf(references), compound);
    }

    private String sqlText() {
        return switch (token.getType()) {
            case ScriptLexer.JOIN -> " ;";
            case ScriptLexer.COLON -> ":";
            case ScriptLexer.OPEN_QUOTE -> throw place(token).error("this quote is never closed");
            default -> token.getText();
        };
    }

    /** pgbench looks for variables in the finished text, so neither quotes, comments nor {@code \:} hide one. */
    private void findReferences(StringBuilder before, List<Reference> references) {
        int offset = before.length();
        if (token.getType() == ScriptLexer.VARIABLE) {
            references.add(new Reference(token.getText().substring(1), offset, false));
        } else if (token.getType() == ScriptLexer.WORD && endsInOneColon(before)) {
            Matcher name = Variables.NAME.matcher(token.getText());
            if (name.lookingAt()) {
                references.add(new Reference(name.group(), offset - 1, true));
            }
        } else if (token.getType() == ScriptLexer.QUOTED || token.getType() == ScriptLexer.COMMENT) {
            Matcher matcher = QUOTED_VARIABLE.matcher(token.getText());
            while (matcher.find()) {
                references.add(new Reference(matcher.group(1), offset + matcher.start(), true));
            }
        }
    }

    private static boolean endsInOneColon(StringBuilder text) {
        return text.substring(Math.max(0, text.length() - 2)).matches("[^:]?:");
    }

    private boolean isBlank() {
        int type = token.getType();
        return type == ScriptLexer.SPACE || type == ScriptLexer.COMMENT || type == ScriptLexer.OPEN_COMMENT;
    }

    private void advance() {
        if (token.getType() == ScriptLexer.OPEN_COMMENT || token.getType() == ScriptLexer.OPEN_DOLLAR) {
            opener = token;
        }
        refuseNoBreakSpace();
        token = lexer.nextToken();
        if (token.getType() == Token.EOF && lexer._mode != Lexer.DEFAULT_MODE) {
            throw place(opener).error("this " + opener.getText() + " is never closed");
        }
    }

    /** Text copied from a web page or a mail has them, and they would pass for letters. */
    private void refuseNoBreakSpace() {
        int at = token.getText().indexOf('\u00A0');
        if (at >= 0 && token.getType() != ScriptLexer.QUOTED && !isBlank()) {
            throw place(token)
                    .after(token.getText().substring(0, at))
                    .error("this is a no-break space; type an ordinary one");
        }
    }

    private Place place(Token at) {
        return new Place(file, at.getLine(), at.getCharPositionInLine() + 1);
    }
}
