package io.tuplock.internal.sql.parser;

import static io.tuplock.internal.sql.parser.Words.each;
import static io.tuplock.internal.sql.parser.Words.position;

import io.tuplock.internal.error.ErrorFields;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Name;
import io.tuplock.internal.sql.ast.Query;
import io.tuplock.internal.sql.ast.Utility;
import io.tuplock.internal.sql.client.CopyRequest.Option;
import io.tuplock.internal.sql.client.Errors;
import io.tuplock.internal.sql.parser.SqlParser.CopyContext;
import io.tuplock.internal.sql.parser.SqlParser.CopyOptionContext;
import io.tuplock.internal.sql.parser.SqlParser.OldCopyOptionContext;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Builds COPY. */
final class CopyBuilder {
    private static final Set<String> OLD_FLAGS = Set.of("freeze", "header");
    private static final Set<String> OLD_STRINGS = Set.of("delimiter", "null", "quote", "escape", "encoding");

    private CopyBuilder() {}

    static Utility build(CopyContext copy, QueryBuilder queries) {
        if (copy.STRING() != null) {
            throw ErrorFields.withHint(
                    Errors.unsupported(position(copy.STRING().getSymbol()), "COPY with a file on the server"),
                    "psql's \\copy reads and writes files on the client.");
        }
        if (copy.TO() != null && copy.WHERE() != null) {
            throw Unsupported.syntaxError(copy.WHERE().getSymbol());
        }
        List<Option> options = copy.copyOption().isEmpty()
                ? each(copy.oldCopyOption(), CopyBuilder::old)
                : each(copy.copyOption(), CopyBuilder::option);
        if (copy.query() != null) {
            if (copy.FROM() != null) {
                throw Unsupported.syntaxError(copy.FROM().getSymbol());
            }
            return new Utility.CopyOut(null, queries.query(copy.query()), options);
        }
        Name table = Words.name(copy.qualifiedName());
        List<Name> names = Words.names(copy.names());
        if (copy.FROM() != null) {
            return new Utility.CopyIn(table, names, options, queries.expressions.optional(copy.expr()));
        }
        List<Expression> columns = names.isEmpty()
                ? List.of(new Expression.Star(null, table.position()))
                : each(names, name -> new Expression.ColumnName(null, name.text(), name.position()));
        Query all = SelectBuilder.selectFrom(new Query.TableSource(table, false, true), columns, Query.Ending.NONE);
        return new Utility.CopyOut(table, all, options);
    }

    private static Option option(CopyOptionContext option) {
        String name = Words.text(option.label());
        if (option.star != null || option.names() != null) {
            return new Option(name, null, each(Words.names(option.names()), Name::text));
        }
        return new Option(name, option.word() == null ? null : Words.word(option.word()), null);
    }

    private static Option old(OldCopyOptionContext option) {
        if (option.FORCE() != null) {
            String kind = option.NULL() == null ? Words.text(option.kind) : option.NOT() == null ? "null" : "not_null";
            return new Option("force_" + kind, null, each(option.columns, Words::text));
        }
        String name = option.getStart().getText().toLowerCase(Locale.ROOT);
        if (option.STRING() != null ? OLD_STRINGS.contains(name) : OLD_FLAGS.contains(name)) {
            return new Option(name, option.STRING() == null ? null : Words.string(option.getStop()), null);
        } else if (option.STRING() == null && (name.equals("binary") || name.equals("csv"))) {
            return new Option("format", name, null);
        }
        throw Unsupported.syntaxError(option.getStart());
    }
}
