package io.tuplock.internal.spec;

import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.spec.Spec.Entry;
import io.tuplock.internal.spec.Spec.Marker;
import io.tuplock.internal.spec.Spec.Permutation;
import io.tuplock.internal.spec.Spec.Session;
import io.tuplock.internal.spec.Spec.Step;
import io.tuplock.internal.spec.SpecLexer.Kind;
import io.tuplock.internal.spec.SpecLexer.Token;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Reads a spec. A mistake is a {@link BadInputException} with its file, line and column.
 *
 * <pre>
 * spec        := ("setup" sql)* ["teardown" sql] session+ permutation*
 * session     := "session" name ["setup" sql] ("step" name sql)+ ["teardown" sql]
 * permutation := "permutation" (name ["(" marker ("," marker)* ")"])+
 * marker      := "*" | name | name "notices" integer
 * </pre>
 *
 * Keywords may be in any case. Only their lower-case spelling is reserved, since PostgreSQL lets a step be "Setup".
 */
public final class SpecParser {
    public static final int MAX_SESSIONS = 100;

    /** In a spec, and in one permutation. */
    public static final int MAX_STEPS = 10_000;

    private final SpecLexer lexer;
    private final Map<String, Step> steps = new HashMap<>();
    private Token token;

    private SpecParser(SpecLexer lexer) {
        this.lexer = lexer;
        this.token = lexer.next();
    }

    public static Spec read(Path file) {
        return parse(SpecSource.read(file));
    }

    /** Parses {@code text}, naming {@code file} in any message. */
    public static Spec parse(String file, String text) {
        return parse(new SpecSource(file, text));
    }

    public static Spec parse(SpecSource source) {
        return new SpecParser(new SpecLexer(source)).spec();
    }

    private Spec spec() {
        List<String> setup = new ArrayList<>();
        while (acceptKeyword("setup")) {
            setup.add(sql());
        }
        Optional<String> teardown = block("teardown");
        List<Session> sessions = new ArrayList<>();
        do {
            sessions.add(session(sessions.size()));
        } while (atKeyword("session"));
        List<Permutation> permutations = new ArrayList<>();
        while (acceptKeyword("permutation")) {
            checkRoom(permutations.size(), Permutations.MAX, "a spec", "permutations");
            permutations.add(permutation());
        }
        if (token.kind() != Kind.END) {
            boolean moreSteps = sessions.get(sessions.size() - 1).teardown().isEmpty();
            String earlier = moreSteps ? "\"step\", \"teardown\", \"session\" or " : "\"session\" or ";
            throw expected(permutations.isEmpty() ? earlier + "\"permutation\"" : "a step's name or \"permutation\"");
        }
        return new Spec(List.copyOf(setup), teardown, List.copyOf(sessions), List.copyOf(permutations));
    }

    private Session session(int index) {
        checkRoom(index, MAX_SESSIONS, "a spec", "sessions");
        expectKeyword("session");
        String name = name("a name for the session").text();
        Optional<String> setup = block("setup");
        List<Step> own = new ArrayList<>();
        do {
            own.add(step(index));
        } while (atKeyword("step"));
        return new Session(name, setup, List.copyOf(own), block("teardown"));
    }

    private Step step(int session) {
        checkRoom(steps.size(), MAX_STEPS, "a spec", "steps");
        expectKeyword("step");
        Token name = name("a name for the step");
        Step step = new Step(name.text(), session, sql());
        if (steps.putIfAbsent(step.name(), step) != null) {
            throw lexer.error(name.offset(), "there is already a step named " + name.describe());
        }
        return step;
    }

    private Permutation permutation() {
        int offset = token.offset();
        List<Entry> entries = new ArrayList<>();
        do {
            checkRoom(entries.size(), MAX_STEPS, "a permutation", "steps");
            Step step = knownStep();
            entries.add(new Entry(step, acceptSymbol("(") ? markers(step) : List.of()));
        } while (atName() && (steps.containsKey(token.text()) || !atKeyword("permutation")));
        Set<Step> sent = entries.stream().map(Entry::step).collect(Collectors.toSet());
        for (Entry entry : entries) {
            for (Marker marker : entry.markers()) {
                Step other = marker instanceof Marker.After after
                        ? after.other()
                        : marker instanceof Marker.Notices notices ? notices.other() : entry.step();
                if (!sent.contains(other)) {
                    throw lexer.error(
                            offset,
                            "undefined blocking step \"" + other.name() + "\" referenced in permutation step \""
                                    + entry.step().name() + "\"");
                }
            }
        }
        return new Permutation(List.copyOf(entries));
    }

    private List<Marker> markers(Step marked) {
        List<Marker> markers = new ArrayList<>();
        do {
            markers.add(marker(marked));
        } while (acceptSymbol(","));
        if (!acceptSymbol(")")) {
            throw expected("\",\" or \")\"");
        }
        return List.copyOf(markers);
    }

    private Marker marker(Step marked) {
        if (acceptSymbol("*")) {
            return new Marker.Waiting();
        }
        int offset = token.offset();
        Step other = knownStep();
        if (other.session() == marked.session()) {
            throw lexer.error(offset, "step \"" + marked.name() + "\" cannot wait for a step of its own session");
        }
        if (!acceptKeyword("notices")) {
            return new Marker.After(other);
        }
        if (token.kind() != Kind.NUMBER || token.text().length() > 9) {
            throw expected("a number of notices, of at most nine digits");
        }
        return new Marker.Notices(other, Integer.parseInt(advance().text()));
    }

    private Step knownStep() {
        Token name = name("a step's name");
        Step step = steps.get(name.text());
        if (step == null) {
            throw lexer.error(name.offset(), "there is no step named " + name.describe());
        }
        return step;
    }

    private Optional<String> block(String keyword) {
        return acceptKeyword(keyword) ? Optional.of(sql()) : Optional.empty();
    }

    private String sql() {
        if (token.kind() != Kind.SQL) {
            throw expected("SQL in braces");
        }
        return advance().text();
    }

    private Token name(String what) {
        if (!atName()) {
            throw expected(what);
        }
        return advance();
    }

    private boolean atName() {
        return token.kind() == Kind.QUOTED || (token.kind() == Kind.WORD && !SpecLexer.KEYWORDS.contains(token.text()));
    }

    private boolean atKeyword(String keyword) {
        return token.kind() == Kind.WORD && token.text().equalsIgnoreCase(keyword);
    }

    private void expectKeyword(String keyword) {
        if (!acceptKeyword(keyword)) {
            throw expected('"' + keyword + '"');
        }
    }

    private boolean acceptKeyword(String keyword) {
        return advanceIf(atKeyword(keyword));
    }

    private boolean acceptSymbol(String symbol) {
        return advanceIf(token.kind() == Kind.SYMBOL && token.text().equals(symbol));
    }

    private boolean advanceIf(boolean found) {
        if (found) {
            advance();
        }
        return found;
    }

    private Token advance() {
        Token current = token;
        token = lexer.next();
        return current;
    }

    private void checkRoom(int count, int limit, String whole, String parts) {
        if (count == limit) {
            throw lexer.error(token.offset(), whole + " can have at most " + limit + " " + parts);
        }
    }

    private BadInputException expected(String what) {
        return lexer.error(token.offset(), "expected " + what + ", but found " + token.describe());
    }
}
