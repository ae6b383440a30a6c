package io.tuplock.internal.sql.access;

import io.tuplock.internal.sql.catalog.IndexDef;
import io.tuplock.internal.sql.expr.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The conditions of a scan that one index can serve.
 *
 * @param byColumn for each key column, the conditions on it
 * @param fields for each comparison of rows, those of its fields that are consecutive columns of the index
 */
record IndexMatch(IndexShape index, List<List<ScanKey>> byColumn, Map<ScanKey, List<ScanKey>> fields) {
    static IndexMatch of(IndexShape index, Terms terms, List<ScanKey> keys) {
        List<List<ScanKey>> byColumn = new ArrayList<>();
        index.keyNames().forEach(name -> byColumn.add(new ArrayList<>()));
        Map<ScanKey, List<ScanKey>> fields = new HashMap<>();
        for (ScanKey key : keys) {
            int column = key.isIndexable() ? index.keyNames().indexOf(terms.name(key.subject())) : -1;
            if (column >= 0) {
                byColumn.get(column).add(key);
                if (key.form() == ScanKey.Form.ROW) {
                    fields.put(key, fieldsFrom(column, index, terms, key));
                }
            }
        }
        return new IndexMatch(index, byColumn, fields);
    }

    private static List<ScanKey> fieldsFrom(int first, IndexShape index, Terms terms, ScanKey row) {
        List<ScanKey> fields = new ArrayList<>();
        for (Expr pair : row.condition().inputs()) {
            ScanKey field = ScanKey.of(pair, terms.row());
            int column = first + fields.size();
            if (field == null
                    || field.kind() != row.kind()
                    || column == index.columns().size()
                    || !index.keyNames().get(column).equals(terms.name(field.subject()))
                    || index.columns().get(column).direction().descending()
                            != index.columns().get(first).direction().descending()) {
                break;
            }
            fields.add(field);
        }
        return fields;
    }

    List<ScanKey> keys() {
        List<ScanKey> all = new ArrayList<>();
        byColumn.forEach(all::addAll);
        return all;
    }

    List<Expr> conditions() {
        List<Expr> all = new ArrayList<>();
        keys().forEach(key -> all.add(key.condition()));
        return all;
    }

    /** Whether it gives one value for every column of a unique index. */
    boolean findsOneRow() {
        return index.isUnique()
                && byColumn.stream().allMatch(keys -> keys.stream().anyMatch(ScanKey::fixesSubject));
    }

    /**
     * How many of the wanted keys a walk in one direction puts in order.
     *
     * @param fixed the names of what is the same in every row of the scan
     */
    int orderedKeys(Terms terms, List<OrderKey> wanted, Set<String> fixed, boolean backward) {
        int column = 0;
        for (int served = 0; served < wanted.size(); served++) {
            OrderKey key = wanted.get(served);
            String name = terms.name(key.value());
            if (fixed.contains(name) || index.keyNames().subList(0, column).contains(name)) {
                continue;
            }
            while (column < byColumn.size() && fixed.contains(index.keyNames().get(column))) {
                column++;
            }
            IndexDef.Direction needed =
                    new IndexDef.Direction(key.descending() != backward, key.nullsFirst() != backward);
            if (column == byColumn.size()
                    || !index.keyNames().get(column).equals(name)
                    || !index.columns().get(column).direction().equals(needed)) {
                return served;
            }
            column++;
        }
        return wanted.size();
    }
}
