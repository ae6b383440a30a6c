package io.tuplock.internal.sql.routine;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.PlStatement;
import io.tuplock.internal.sql.ast.Program;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.Notice;
import io.tuplock.internal.sql.function.CallContext;
import io.tuplock.internal.sql.names.ConditionNames;
import io.tuplock.internal.sql.routine.Spi.Typed;
import io.tuplock.internal.sql.type.SqlType;
import io.tuplock.internal.sql.type.Texts;
import io.tuplock.model.TuplockException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Performs RAISE. */
final class Raising {
    private final CallContext session;
    private final Spi sql;

    Raising(CallContext session, Spi sql) {
        this.session = session;
        this.sql = sql;
    }

    /** {@code handled} is the error whose handler is running. */
    void raise(PlStatement.Raise raise, @Nullable TuplockException handled) {
        if (raise.sqlState() == null
                && raise.format() == null
                && raise.options().isEmpty()) {
            throw handled != null
                    ? handled
                    : Errors.error("0Z002", "RAISE without parameters cannot be used outside an exception handler");
        }
        Map<String, String> options = new HashMap<>();
        if (raise.format() != null) {
            options.put("message", formatted(raise.format(), raise.arguments()));
        }
        if (raise.sqlState() != null) {
            options.put("errcode", raise.sqlState());
        }
        raise.options().forEach((option, value) -> {
            if (!(sql.evaluate(value, SqlType.TEXT) instanceof String text)) {
                throw Errors.error(Errors.NULL_VALUE_NOT_ALLOWED, "RAISE statement option cannot be null");
            } else if (options.put(option, text) != null) {
                throw Errors.error(
                        Errors.SYNTAX_ERROR, "RAISE option already specified: %s", option.toUpperCase(Locale.ROOT));
            }
        });
        report(raise.level(), options);
    }

    private void report(String level, Map<String, String> options) {
        String usual = level.equals("exception")
                ? "P0001"
                : level.equals("warning") ? Errors.WARNING : Errors.SUCCESSFUL_COMPLETION;
        String condition = options.getOrDefault("errcode", usual);
        String state = ConditionNames.statesOf(condition).get(0);
        String message = options.getOrDefault("message", condition);
        Optional<String> detail = Optional.ofNullable(options.get("detail"));
        if (level.equals("exception")) {
            TuplockException error = new TuplockException(state, message);
            detail.ifPresent(text -> ErrorFields.withDetail(error, text));
            Optional.ofNullable(options.get("hint")).ifPresent(text -> ErrorFields.withHint(error, text));
            throw error;
        } else if (!level.equals("debug") && !level.equals("log")) {
            session.notice(new Notice(level.toUpperCase(Locale.ROOT), state, message, detail));
        }
    }

    private String formatted(String format, List<Program.Embedded> arguments) {
        StringBuilder text = new StringBuilder();
        Iterator<Program.Embedded> rest = arguments.iterator();
        for (int at = 0; at < format.length(); at++) {
            if (format.startsWith("%%", at)) {
                text.append(format.charAt(at++));
            } else if (format.charAt(at) == '%') {
                Typed argument = sql.evaluate(rest.next());
                text.append(
                        argument.value() == null ? "<NULL>" : argument.type().format(argument.value()));
                Texts.checkLength(text.length());
            } else {
                text.append(format.charAt(at));
            }
        }
        return text.toString();
    }
}
