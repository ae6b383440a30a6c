package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.CompareExpr.Kind;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.FromRow;
import io.tuplock.internal.sql.function.Patterns;
import io.tuplock.internal.sql.type.SqlType;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A match of the scanned row's text against a constant pattern. If every match begins with the same characters, those
 * give an index a range. Mirrors like_support.c, under a collation that sorts by code point.
 *
 * @param isExact whether the prefix is the whole pattern
 * @param restShare a guess at the share of the texts with that prefix which match the rest
 */
record TextPattern(Expr subject, String prefix, boolean isExact, double restShare, Predicate<String> matches) {
    private static final double FIXED_CHARACTER = 0.2;
    private static final double ANY_CHARACTER = 0.9;
    private static final double ANY_TEXT = 5;

    /** The literal start of an anchored regular expression, short of a character that a quantifier may drop. */
    private static final Pattern ANCHORED = Pattern.compile("\\^((?:[^\\\\.\\[(){|*+?^$](?![*?{]))*+)([^|]*)");

    static @Nullable TextPattern of(Expr condition, FromRow row) {
        String operation = condition.written() instanceof Expression.Infix infix
                ? infix.operator()
                : condition.written() instanceof Expression.Call call ? call.name() : "";
        List<Expr> inputs = condition.inputs();
        if (inputs.size() != 2
                || condition.isVolatile()
                || condition.runsQuery()
                || !inputs.get(0).rows().equals(List.of(row))
                || !inputs.get(0).type().is(SqlType.TEXT)
                || !(inputs.get(1) instanceof Constant constant && constant.value() instanceof String pattern)) {
            return null;
        }
        Expr subject = inputs.get(0);
        return switch (operation) {
            case "~~" -> like(subject, pattern);
            case "starts_with" -> new TextPattern(subject, pattern, false, 1, text -> text.startsWith(pattern));
            case "~" -> regular(subject, pattern);
            default -> null;
        };
    }

    private static @Nullable TextPattern like(Expr subject, String pattern) {
        StringBuilder prefix = new StringBuilder();
        boolean inPrefix = true;
        boolean leading = true;
        double share = 1;
        for (int i = 0; i < pattern.length(); i++) {
            char symbol = pattern.charAt(i);
            if (symbol == '%' || symbol == '_') {
                inPrefix = false;
                share *= leading ? 1 : symbol == '%' ? ANY_TEXT : ANY_CHARACTER;
            } else if (symbol == '\\' && ++i == pattern.length()) {
                return null; // The match itself reports that.
            } else if (inPrefix) {
                prefix.append(pattern.charAt(i));
            } else {
                leading = false;
                share *= FIXED_CHARACTER;
            }
        }
        return new TextPattern(
                subject, prefix.toString(), inPrefix, Math.min(1, share), text -> Patterns.like(text, pattern));
    }

    private static @Nullable TextPattern regular(Expr subject, String pattern) {
        Matcher parts = ANCHORED.matcher(pattern);
        if (!parts.matches()) {
            return null;
        }
        String prefix = parts.group(1);
        return new TextPattern(
                subject, prefix, parts.group(2).equals("$"), 1, text -> Patterns.matches(text, pattern, false));
    }

    /** Comparisons that hold for every match. */
    List<Expr> bounds() {
        if (isExact || prefix.isEmpty()) {
            return isExact ? List.of(comparison(Kind.EQUAL, prefix)) : List.of();
        }
        Expr lower = comparison(Kind.GREATER_OR_EQUAL, prefix);
        int[] points = prefix.codePoints().toArray();
        for (int last = points.length - 1; last >= 0; last--) {
            if (++points[last] <= Character.MAX_CODE_POINT && points[last] != Character.MIN_SURROGATE) {
                return List.of(lower, comparison(Kind.LESS, new String(points, 0, last + 1)));
            }
        }
        return List.of(lower);
    }

    private Expr comparison(Kind kind, String text) {
        return new CompareExpr(kind, subject, new Constant(SqlType.TEXT, text), SqlType.TEXT);
    }
}
