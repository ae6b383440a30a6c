package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.catalog.ColumnStatistics;
import io.tuplock.internal.sql.expr.AnyOf;
import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.CompareExpr.Kind;
import io.tuplock.internal.sql.expr.Constant;
import io.tuplock.internal.sql.expr.Expr;
import io.tuplock.internal.sql.expr.Junction;
import io.tuplock.internal.sql.expr.Negation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Estimates which share of a table's rows meets some conditions. Without statistics it makes PostgreSQL's guesses. */
final class Selectivity {
    private static final double EQUALITY = 0.005;
    private static final double INEQUALITY = 1.0 / 3;
    private static final double BETWEEN = 0.005;
    private static final double FUNCTION = 0.3333333;
    private static final double ANYTHING = 0.5;
    private static final double RAREST_MATCH = 0.0001;
    private static final int SMALLEST_SAMPLE = 10;
    private static final double TRUSTED_SAMPLE = 100;

    private static final Set<String> CLOCKS =
            Set.of("now", "current_timestamp", "transaction_timestamp", "localtimestamp", "current_date");

    final Terms terms;

    private final TableEstimate table;

    Selectivity(TableEstimate table, Terms terms) {
        this.table = table;
        this.terms = terms;
    }

    /** Conditions are taken to be independent, but for two bounds on one thing. */
    double of(List<Expr> conditions) {
        double share = 1;
        List<ScanKey> keys = new ArrayList<>();
        for (Expr condition : conditions) {
            ScanKey key = condition instanceof Junction ? null : ScanKey.of(condition, terms.row());
            if (key == null) {
                share *= ofOther(condition);
            } else {
                keys.add(key);
            }
        }
        return share * ofKeys(keys);
    }

    double ofKeys(List<ScanKey> keys) {
        double share = 1;
        Map<String, Double> lower = new LinkedHashMap<>();
        Map<String, Double> upper = new LinkedHashMap<>();
        for (ScanKey key : keys) {
            String term = terms.name(key.subject());
            if (key.isEquality() || key.kind() == Kind.NOT_EQUAL) {
                share *= ofEquality(term, key);
            } else if (key.form() == ScanKey.Form.ROW) {
                share *= ofBound(term, key);
            } else {
                (key.isLowerBound() ? lower : upper).merge(term, ofBound(term, key), Math::min);
            }
        }
        for (Map.Entry<String, Double> from : lower.entrySet()) {
            Double to = upper.remove(from.getKey());
            share *= to == null ? from.getValue() : between(from.getKey(), from.getValue(), to);
        }
        for (double to : upper.values()) {
            share *= to;
        }
        return share;
    }

    private double between(String term, double from, double to) {
        double overlap = from + to - 1 + table.nullShare(term);
        return from == INEQUALITY || to == INEQUALITY || overlap < -0.01 ? BETWEEN : Math.max(overlap, 1e-10);
    }

    private double ofOther(Expr condition) {
        if (condition instanceof Constant) {
            return condition.holds() ? 1 : 0;
        } else if (!condition.isVolatile() && condition.rows().isEmpty()) {
            return 1;
        } else if (condition instanceof Negation not) {
            return 1 - of(List.of(not.operand()));
        } else if (condition instanceof Junction) {
            List<Expr> alternatives = ScanKey.alternatives(condition);
            double none = 1;
            for (Expr alternative : alternatives) {
                none *= 1 - of(Junction.conjuncts(alternative));
            }
            return 1 - none;
        } else if (condition instanceof CompareExpr test) {
            return test.kind() == Kind.EQUAL ? EQUALITY : test.kind() == Kind.NOT_EQUAL ? 1 - EQUALITY : INEQUALITY;
        } else if (condition instanceof AnyOf) {
            return ANYTHING;
        }
        TextPattern pattern = TextPattern.of(condition, terms.row());
        if (pattern != null) {
            return ofPattern(pattern);
        }
        Expression written = condition.written();
        if (written instanceof Expression.Infix infix && infix.operator().startsWith("~~")) {
            return EQUALITY;
        }
        return written instanceof Expression.Call ? FUNCTION : ANYTHING;
    }

    /** The histogram is a sample to try the pattern on. The smaller it is, the more a guess counts. Mirrors patternsel. */
    private double ofPattern(TextPattern pattern) {
        if (pattern.isExact()) {
            return of(pattern.bounds());
        }
        String term = terms.name(pattern.subject());
        ColumnStatistics statistics = table.statistics(term);
        List<Object> histogram = statistics == null ? List.of() : statistics.histogram();
        double ofPrefix = pattern.prefix().isEmpty()
                ? 1
                : histogram.isEmpty() ? EQUALITY : Math.max(of(pattern.bounds()), ofValue(term, pattern.prefix()));
        double share = ofPrefix * pattern.restShare();
        if (histogram.size() >= SMALLEST_SAMPLE) {
            List<Object> inner = histogram.subList(1, histogram.size() - 1);
            double matching = (double) inner.stream()
                    .filter(text -> pattern.matches().test((String) text))
                    .count();
            double weight = Math.min(1, histogram.size() / TRUSTED_SAMPLE);
            share = weight * matching / inner.size() + (1 - weight) * share;
        }
        share = Math.max(RAREST_MATCH, Math.min(1 - RAREST_MATCH, share));
        return statistics == null
                ? share
                : statistics.shareMatching(text -> pattern.matches().test((String) text), share);
    }

    private double ofEquality(String term, ScanKey key) {
        ColumnStatistics statistics = table.statistics(term);
        if (key.form() == ScanKey.Form.NULL_TEST) {
            double nulls = statistics == null ? EQUALITY : statistics.nullShare();
            return key.isEquality() ? nulls : 1 - nulls;
        }
        boolean known = isKnown(key.value());
        Object value = known ? key.value().value() : null;
        if (known && value == null) {
            return 0;
        } else if (key.form() == ScanKey.Form.VALUE) {
            double equal = ofValue(term, value);
            return key.isEquality() ? equal : Math.max(0, 1 - equal - table.nullShare(term));
        }
        double sum = 0;
        double none = 1;
        for (int i = 0, items = value instanceof List<?> list ? list.size() : ScanKey.expectedItems(key.value());
                i < items;
                i++) {
            double equal = ofValue(term, value instanceof List<?> list ? list.get(i) : null);
            sum += equal;
            none *= 1 - equal;
        }
        return sum <= 1 ? sum : 1 - none;
    }

    /** @param value null if it is not known yet */
    private double ofValue(String term, @Nullable Object value) {
        ColumnStatistics statistics = table.statistics(term);
        if (table.tuples >= 1 && table.isUnique(term)) {
            return 1 / table.tuples;
        }
        return statistics == null ? 1 / table.distinct(term) : statistics.shareEqualTo(value, table.distinct(term));
    }

    private double ofBound(String term, ScanKey key) {
        ColumnStatistics statistics = table.statistics(term);
        if (statistics == null || !isKnown(key.value())) {
            return INEQUALITY;
        }
        Object value = key.value().value();
        return value == null ? 0 : statistics.shareWhere(key.kind(), value, table.distinct(term));
    }

    /** Whether it may be evaluated while planning: it is made of constants and the transaction's clock. */
    private static boolean isKnown(Expr value) {
        if (value instanceof Constant) {
            return true;
        } else if (value.written() instanceof Expression.Call call) {
            return CLOCKS.contains(call.name())
                    && value.isKnownAtStart()
                    && value.inputs().isEmpty();
        }
        return value.isKnownAtStart()
                && value.inputs().stream().anyMatch(input -> !(input instanceof Constant))
                && value.inputs().stream().allMatch(Selectivity::isKnown);
    }
}
