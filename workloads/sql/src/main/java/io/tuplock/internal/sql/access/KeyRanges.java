package io.tuplock.internal.sql.access;

import io.tuplock.internal.index.IndexTuple;
import io.tuplock.internal.index.KeyRange;
import io.tuplock.internal.sql.expr.Expr;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The ranges of an index that one run of a scan visits, in order. Equalities give the first columns, and bounds narrow
 * the next. A list among the equalities makes one range for each item.
 */
final class KeyRanges {
    private final List<KeyColumn> columns;
    private final boolean backward;
    private final Map<ScanKey, List<ScanKey>> fields;

    /** The comparisons of rows that begin at the first column, if that has an equality. */
    private final List<ScanKey> earlyRows = new ArrayList<>();

    private final List<ScanKey> equalities = new ArrayList<>();
    private final List<ScanKey> bounds = new ArrayList<>();

    /** By column: the items of its list in the order of the walk, and which one is next. */
    private final List<List<Object>> items = new ArrayList<>();

    private final int[] positions;
    private final KeyRange range = new KeyRange();
    private final IndexTuple prefix = new IndexTuple();
    private final IndexTuple bound = new IndexTuple();
    private boolean exhausted = true;

    KeyRanges(IndexMatch match, boolean backward) {
        this.columns = match.index().columns();
        this.backward = backward;
        this.fields = match.fields();
        for (List<ScanKey> keys : match.byColumn()) {
            ScanKey equality = null;
            for (ScanKey key : keys) {
                if (key.isEquality() && (equality == null || equality.form() == ScanKey.Form.LIST)) {
                    equality = key;
                }
            }
            if (equality == null) {
                bounds.addAll(keys);
                break;
            }
            if (equalities.isEmpty() && !fields.isEmpty()) {
                keys.stream().filter(fields::containsKey).forEach(earlyRows::add);
            }
            equalities.add(equality);
            items.add(List.of());
        }
        positions = new int[equalities.size()];
    }

    /** Whether every key in the ranges meets this condition. */
    boolean enforce(ScanKey key) {
        return equalities.contains(key) || (bounds.contains(key) && key.form() != ScanKey.Form.ROW);
    }

    /** Evaluates the lists. */
    void start() {
        exhausted = false;
        for (int column = 0; column < positions.length; column++) {
            positions[column] = 0;
            if (equalities.get(column).form() == ScanKey.Form.LIST) {
                items.set(
                        column,
                        inOrder(columns.get(column), equalities.get(column).value()));
                exhausted |= items.get(column).isEmpty();
            }
        }
    }

    boolean hasNext() {
        return !exhausted;
    }

    /** The range is valid until the next call. */
    KeyRange next() {
        boolean known = true;
        prefix.clear();
        for (int column = 0; column < positions.length; column++) {

            ScanKey key = equalities.get(column);
            switch (key.form()) {
                case VALUE -> known &= add(prefix, columns.get(column), key.value());
                case LIST -> columns.get(column).add(prefix, items.get(column).get(positions[column]));
                case NULL_TEST -> columns.get(column).add(prefix, null);
                case ROW -> throw new IllegalStateException("a comparison of rows is no equality");
            }
        }
        range.startingWith(prefix);
        for (int i = 0; i < earlyRows.size(); i++) {
            bound.clear();
            narrowByRow(0, earlyRows.get(i));
        }
        for (int i = 0; i < bounds.size(); i++) {
            known &= narrow(columns.get(positions.length), bounds.get(i));
        }
        advance();
        return known ? range : range.none();
    }

    private boolean narrow(KeyColumn column, ScanKey key) {
        range.notNullAfter(prefix);
        if (key.form() == ScanKey.Form.NULL_TEST) {
            return true;
        } else if (key.form() == ScanKey.Form.ROW) {
            bound.set(prefix);
            narrowByRow(positions.length, key);
            return true;
        }
        boolean known = add(bound.set(prefix), column, key.value());
        if (key.isLowerBound() != column.direction().descending()) {
            range.from(bound, key.kind().accepts(0));
        } else {
            range.to(bound, key.kind().accepts(0));
        }
        return known;
    }

    /** Adds to the bound the fields before any NULL. It is inclusive, and the condition itself then tests each row. */
    private void narrowByRow(int first, ScanKey key) {
        List<ScanKey> own = Objects.requireNonNull(fields.get(key));
        for (int i = 0; i < own.size(); i++) {
            Object value = own.get(i).value().value();
            if (value == null) {
                break;
            }
            columns.get(first + i).add(bound, value);
        }
        if (key.isLowerBound() != columns.get(first).direction().descending()) {
            range.from(bound, true);
        } else {
            range.to(bound, true);
        }
    }

    /** Counts through the lists, the last fastest. */
    private void advance() {
        for (int column = positions.length - 1; column >= 0; column--) {
            if (++positions[column] < items.get(column).size()) {
                return;
            }
            positions[column] = 0;
        }
        exhausted = true;
    }

    /** Each item once, and no NULL. */
    private List<Object> inOrder(KeyColumn column, Expr list) {
        Comparator<IndexTuple> order = IndexTuple::compareKey;
        TreeMap<IndexTuple, Object> sorted = new TreeMap<>(backward ? order.reversed() : order);
        if (list.value() instanceof List<?> given) {
            given.stream()
                    .filter(Objects::nonNull)
                    .forEach(item -> sorted.put(column.add(new IndexTuple(), item), item));
        }
        return List.copyOf(sorted.values());
    }

    /** Returns false if the value is NULL, which no key compares with. */
    private static boolean add(IndexTuple key, KeyColumn column, Expr value) {
        if (value.type().id().isInteger()) {
            column.addInteger(key, value.integer());
            return !value.wasNull();
        }
        Object given = value.value();
        column.add(key, given);
        return given != null;
    }
}
