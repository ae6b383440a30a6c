package io.tuplock.internal.copy;

import io.tuplock.internal.sql.client.CopyRequest;
import io.tuplock.internal.sql.client.CopyRequest.Option;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.client.ResultColumn;
import io.tuplock.internal.sql.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** A COPY statement's options, each checked by itself. {@link CopyOptions} checks them against one another. */
final class GivenOptions {
    private static final Set<String> TRUE = Set.of("true", "on", "1");
    private static final Set<String> FALSE = Set.of("false", "off", "0");

    private final Map<String, Option> byName = new HashMap<>();
    private final List<String> columns;

    GivenOptions(CopyRequest request, boolean reads) {
        columns = request.columns().stream().map(ResultColumn::name).toList();
        for (Option option : request.options()) {
            if (byName.put(option.name(), option) != null) {
                throw Errors.error(Errors.SYNTAX_ERROR, "conflicting or redundant options");
            }
            check(option, reads);
        }
    }

    private void check(Option option, boolean reads) {
        String name = option.name();
        switch (name) {
            case "delimiter", "null", "default", "quote", "escape" -> value(option);
            case "format" -> oneOf(name, value(option), "text", "csv", "binary");
            case "freeze" -> isOn(name);
            case "header" -> {
                if (!matchesHeader()) {
                    isOn(name);
                } else if (!reads) {
                    throw CopyOptions.unsupported("cannot use \"match\" with HEADER in COPY TO");
                }
            }
            case "force_quote", "force_not_null", "force_null" -> {
                if (option.columns() == null) {
                    throw CopyOptions.invalid("argument to option \"" + name + "\" must be a list of column names");
                }
            }
            case "encoding" -> {
                if (!lower(option).matches("utf-?8|unicode")) {
                    throw CopyOptions.unsupported("COPY in the encoding " + value(option) + " is not supported");
                }
            }
            case "on_error" -> {
                oneOf(name, lower(option), "stop", "ignore");
                if (!reads) {
                    throw CopyOptions.invalid("COPY ON_ERROR cannot be used with COPY TO");
                }
            }
            case "log_verbosity" -> oneOf(name, lower(option), "silent", "default", "verbose");
            case "reject_limit" -> {
                if (rejectLimit() <= 0) {
                    throw CopyOptions.invalid("REJECT_LIMIT (" + rejectLimit() + ") must be greater than zero");
                }
            }
            default -> throw Errors.error(Errors.SYNTAX_ERROR, "option \"%s\" not recognized", name);
        }
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    String text(String name, String otherwise) {
        Option option = byName.get(name);
        return option == null ? otherwise : value(option);
    }

    boolean is(String name, String word) {
        return text(name, "").equalsIgnoreCase(word);
    }

    boolean isOn(String name) {
        Option option = byName.get(name);
        if (option == null || (option.value() == null && option.columns() == null)) {
            return option != null;
        } else if (!TRUE.contains(lower(option)) && !FALSE.contains(lower(option))) {
            throw Errors.error(Errors.SYNTAX_ERROR, "%s requires a Boolean value", name);
        }
        return TRUE.contains(lower(option));
    }

    boolean matchesHeader() {
        Option option = byName.get("header");
        return option != null && "match".equalsIgnoreCase(option.value());
    }

    long rejectLimit() {
        return (Long) SqlType.INT8.parse(text("reject_limit", String.valueOf(Long.MAX_VALUE)));
    }

    /** For each column that is copied, whether the option lists it. */
    boolean[] columnsOf(String name) {
        boolean[] listed = new boolean[columns.size()];
        Option option = byName.get(name);
        if (option != null) {
            List<String> names = Objects.requireNonNull(option.columns());
            for (String column : names.isEmpty() ? columns : names) {
                if (!columns.contains(column)) {
                    throw Errors.error(
                            Errors.INVALID_COLUMN_REFERENCE,
                            "%s column \"%s\" not referenced by COPY",
                            name.toUpperCase(Locale.ROOT),
                            column);
                }
            }
            for (int i = 0; i < listed.length; i++) {
                listed[i] = names.isEmpty() || names.contains(columns.get(i));
            }
        }
        return listed;
    }

    private static String value(Option option) {
        if (option.value() == null) {
            throw Errors.error(Errors.SYNTAX_ERROR, "%s requires a parameter", option.name());
        }
        return option.value();
    }

    private static String lower(Option option) {
        return value(option).toLowerCase(Locale.ROOT);
    }

    private static void oneOf(String name, String value, String... choices) {
        if (!List.of(choices).contains(value)) {
            throw CopyOptions.invalid("COPY " + name + " \"" + value + "\" not recognized");
        }
    }
}
