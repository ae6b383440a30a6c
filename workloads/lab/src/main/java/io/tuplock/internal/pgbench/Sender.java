package io.tuplock.internal.pgbench;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.pgbench.script.SqlTemplate.Reference;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends one SQL command for one client. Parsing is not what we measure, so a statement is prepared once under every
 * protocol, and its text is pasted together only where a parameter would mean something else.
 */
final class Sender {
    private static final Pattern TAKES_PARAMETERS =
            Pattern.compile("(?i)[(\\s]*+(select|insert|update|delete|merge|with|values)\\b");

    /** A number after these is a column's position or part of a type. */
    private static final Pattern BEFORE_A_CONSTANT =
            Pattern.compile("(?i)(\\bby\\s+([^()]*,\\s*)?|(char|varying|numeric|decimal)\\s*\\(([^()]*,)?\\s*)$");

    private static final int LOOK_BEHIND = 80;

    private final SqlTemplate template;
    private final SqlSession session;
    private final Variables scope;
    private final boolean pastes;
    private final boolean preparable;
    private final List<Reference> quoted;
    private final List<Reference> parameters;
    private final @Nullable Object[] values;
    private @Nullable PreparedSql prepared;
    private boolean sentAsText;

    Sender(SqlTemplate template, SqlSession session, Variables scope, Protocol protocol) {
        this.template = template;
        this.session = session;
        this.scope = scope;
        pastes = protocol == Protocol.SIMPLE;
        quoted = template.references().stream().filter(Reference::quoted).toList();
        parameters =
                template.references().stream().filter(each -> !each.quoted()).toList();
        values = new Object[parameters.size()];
        preparable = !template.compound()
                && (parameters.isEmpty()
                        || TAKES_PARAMETERS.matcher(template.source()).lookingAt())
                && parameters.stream().noneMatch(this::mustBeText);
    }

    private boolean mustBeText(Reference reference) {
        String before = template.source().substring(Math.max(0, reference.start() - LOOK_BEHIND), reference.start());
        return template.isGlued(reference)
                || (pastes && BEFORE_A_CONSTANT.matcher(before).find());
    }

    /** Runs the command. A prepared one is left for the caller to sync. */
    void send(ResultSink sink) {
        sentAsText = !canBind();
        if (sentAsText) {
            session.query(template.substitute(scope), sink);
            return;
        }
        PreparedSql statement = prepare();
        for (int i = 0; i < values.length; i++) {
            values[i] = convert(
                    valueOf(parameters.get(i)), statement.parameterTypes().get(i));
        }
        session.execute(statement, values, sink);
    }

    /** How it reads its tables, for the values that the variables have now. Nothing is run. */
    List<String> accessPaths() {
        return (canBind() ? prepare() : session.prepare(template.substitute(scope))).accessPaths();
    }

    /** The error at its place in the user's file. */
    BadInputException located(TuplockException error, String context) {
        return describe(
                template.placeOf(
                        positionOf(error), each -> sentAsText ? SqlTemplate.valueOf(each, scope) : placeholder(each)),
                context,
                error);
    }

    static int positionOf(TuplockException error) {
        return ErrorFields.position(error);
    }

    static BadInputException describe(Place place, String context, TuplockException error) {
        return place.error(context + error.getMessage() + " (SQLSTATE " + error.sqlState() + ")");
    }

    private boolean canBind() {
        if (!preparable) {
            return false;
        }
        for (int i = 0; i < quoted.size(); i++) {
            if (scope.find(quoted.get(i).name()) != null) {
                return false;
            }
        }
        for (int i = 0; pastes && i < parameters.size(); i++) {
            if (!(valueOf(parameters.get(i)) instanceof Value.Int)) {
                return false;
            }
        }
        return true;
    }

    /** A pasted number has the narrowest type that holds it, so a statement is prepared again when that changes. */
    private PreparedSql prepare() {
        if (prepared == null || (pastes && !hasLiteralTypes(prepared))) {
            List<@Nullable SqlType> types = new ArrayList<>();
            parameters.forEach(each -> types.add(pastes ? literalType(each) : null));
            prepared = session.prepare(template.render(this::placeholder), types);
        }
        return prepared;
    }

    private boolean hasLiteralTypes(PreparedSql statement) {
        for (int i = 0; i < parameters.size(); i++) {
            if (!statement.parameterTypes().get(i).is(literalType(parameters.get(i)))) {
                return false;
            }
        }
        return true;
    }

    private SqlType literalType(Reference reference) {
        return fitsInt(valueOf(reference).asInt()) ? SqlType.INT4 : SqlType.INT8;
    }

    private String placeholder(Reference reference) {
        return reference.quoted() ? ":" + reference.name() : "$" + (parameters.indexOf(reference) + 1);
    }

    private Value valueOf(Reference reference) {
        Value value = scope.find(reference.name());
        if (value == null) {
            throw Variables.undefined(reference.name());
        }
        return value;
    }

    private static @Nullable Object convert(Value value, SqlType type) {
        if (value instanceof Value.Int integer && type.is(SqlType.INT4) && fitsInt(integer.value())) {
            return (int) integer.value();
        }
        if (value instanceof Value.Int integer && type.is(SqlType.INT8)) {
            return integer.value();
        }
        return value instanceof Value.Null ? null : type.parse(value.text());
    }

    private static boolean fitsInt(long value) {
        return value == (int) value;
    }
}
