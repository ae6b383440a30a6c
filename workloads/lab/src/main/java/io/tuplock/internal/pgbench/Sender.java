package io.tuplock.internal.pgbench;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.io.BadInputException;
import io.tuplock.internal.pgbench.expression.Place;
import io.tuplock.internal.pgbench.expression.Value;
import io.tuplock.internal.pgbench.expression.Variables;
import io.tuplock.internal.pgbench.script.Pasting;
import io.tuplock.internal.pgbench.script.SqlTemplate;
import io.tuplock.internal.pgbench.script.SqlTemplate.Reference;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.PreparedSql;
import io.tuplock.internal.sql.client.ResultSink;
import io.tuplock.internal.sql.client.SqlSession;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.model.SqlState;
import io.tuplock.model.TuplockException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends one SQL command for one client. Parsing is not what we measure, so even under {@code -M simple} a statement is
 * prepared once, and its text is pasted together only where a parameter would mean something else.
 */
final class Sender {
    private final SqlTemplate template;
    private final UnnamedPortal portal;
    private final SqlSession session;
    private final Variables scope;
    private final boolean pastes;
    private final boolean keepsPlans;

    /** Under the extended protocol pgbench makes a parameter of every variable, even of one inside quotes. */
    private final List<Reference> parameters;

    private final List<Reference> pastedIfDefined;
    private final List<Pasting> pastings;
    private final List<Value> arguments = new ArrayList<>();
    private final @Nullable Object[] values;
    private @Nullable PreparedSql prepared;
    private boolean sentAsText;

    Sender(SqlTemplate template, UnnamedPortal portal, Variables scope, Protocol protocol) {
        this.template = template;
        this.portal = portal;
        session = portal.session();
        this.scope = scope;
        pastes = protocol == Protocol.SIMPLE;
        keepsPlans = protocol == Protocol.PREPARED;
        List<Reference> all = template.references();
        parameters = all.stream().filter(each -> !pastes || !each.quoted()).toList();
        pastedIfDefined = all.stream().filter(each -> pastes && each.quoted()).toList();
        pastings = pastes
                ? parameters.stream().map(each -> Pasting.at(each, template)).toList()
                : List.of();
        values = new Object[parameters.size()];
    }

    /** Runs the command. A prepared one is left for the caller to sync. */
    void send(ResultSink sink) {
        readArguments();
        sentAsText = !canBind();
        if (sentAsText) {
            session.query(template.substitute(scope), sink);
        } else {
            execute(arguments, sink);
        }
    }

    /** The values that the variables have now, for a later {@link #execute}. */
    List<Value> arguments() {
        readArguments();
        return List.copyOf(arguments);
    }

    void execute(List<Value> given, ResultSink sink) {
        PreparedSql statement = prepare(given);
        List<SqlType> types = statement.parameterTypes();
        try {
            if (types.size() != values.length) {
                throw Errors.error(
                        Errors.PROTOCOL_VIOLATION,
                        "bind message supplies %s parameters, but the prepared statement requires %s",
                        values.length,
                        types.size());
            }
            for (int i = 0; i < values.length; i++) {
                values[i] = convert(given.get(i), types.get(i));
            }
        } catch (TuplockException e) {
            session.fail();
            throw e;
        }
        if (pastes) {
            session.execute(statement, values, sink);
        } else {
            portal.execute(statement, values, sink);
        }
    }

    /** How it reads its tables, for the values that the variables have now. Nothing is run. */
    List<String> accessPaths() {
        readArguments();
        sentAsText = !canBind();
        return (sentAsText ? session.prepare(template.substitute(scope)) : prepare(arguments)).accessPaths();
    }

    /** The error at its place in the user's file. */
    BadInputException located(TuplockException error, String context) {
        Place place = template.placeOf(
                positionOf(error), each -> sentAsText ? SqlTemplate.valueOf(each, scope) : placeholder(each));
        BadInputException described = describe(place, context, error);
        boolean hidden = parameters.stream().anyMatch(Reference::quoted)
                && List.of(Errors.PROTOCOL_VIOLATION, Errors.INDETERMINATE_DATATYPE)
                        .contains(error.sqlState());
        return hidden
                ? new BadInputException(described.getMessage()
                        + "; as in pgbench, a colon and a name inside quotes or a comment need -M simple")
                : described;
    }

    static boolean isRefusal(TuplockException error) {
        return error.sqlState().equals(SqlState.FEATURE_NOT_SUPPORTED);
    }

    static int positionOf(TuplockException error) {
        return ErrorFields.position(error);
    }

    static BadInputException describe(Place place, String context, TuplockException error) {
        return place.error(context + error.getMessage() + " (SQLSTATE " + error.sqlState() + ")");
    }

    private void readArguments() {
        arguments.clear();
        for (int i = 0; i < parameters.size(); i++) {
            Reference reference = parameters.get(i);
            Value value = scope.find(reference.name());
            if (value == null && !reference.quoted()) {
                throw Variables.undefined(reference.name());
            }
            arguments.add(value == null ? new Value.Text("") : value);
        }
    }

    private boolean canBind() {
        for (int i = 0; i < pastedIfDefined.size(); i++) {
            if (scope.find(pastedIfDefined.get(i).name()) != null) {
                return false;
            }
        }
        for (int i = 0; i < pastings.size(); i++) {
            if (!(arguments.get(i) instanceof Value.Int number
                    && pastings.get(i).isSameFor(number.value()))) {
                return false;
            }
        }
        return !(pastes && template.compound());
    }

    /** A pasted number has the narrowest type that holds it, so a statement is prepared again when that changes. */
    private PreparedSql prepare(List<Value> given) {
        if (prepared == null || (pastes && !hasLiteralTypes(prepared, given))) {
            List<@Nullable SqlType> types = new ArrayList<>();
            if (pastes) {
                given.forEach(each -> types.add(literalType(each)));
            }
            prepared = session.prepare(template.render(this::placeholder), types);
            if (!keepsPlans) {
                prepared.planAsIfSentAnew();
            }
        }
        return prepared;
    }

    private static boolean hasLiteralTypes(PreparedSql statement, List<Value> given) {
        for (int i = 0; i < given.size(); i++) {
            if (!statement.parameterTypes().get(i).is(literalType(given.get(i)))) {
                return false;
            }
        }
        return true;
    }

    private static SqlType literalType(Value number) {
        return fitsInt(number.asInt()) ? SqlType.INT4 : SqlType.INT8;
    }

    private String placeholder(Reference reference) {
        int index = parameters.indexOf(reference);
        return index < 0 ? ":" + reference.name() : "$" + (index + 1);
    }

    /** pgbench sends every value as text, and so NULL as the four letters. */
    private static Object convert(Value value, SqlType type) {
        if (value instanceof Value.Int integer && type.is(SqlType.INT4) && fitsInt(integer.value())) {
            return (int) integer.value();
        }
        if (value instanceof Value.Int integer && type.is(SqlType.INT8)) {
            return integer.value();
        }
        return type.parse(value.text());
    }

    private static boolean fitsInt(long value) {
        return value == (int) value;
    }
}
