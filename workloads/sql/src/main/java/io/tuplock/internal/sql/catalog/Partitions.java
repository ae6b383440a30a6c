package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.sql.expr.CompareExpr;
import io.tuplock.internal.sql.expr.Values;
import io.tuplock.internal.sql.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The partitions of one table, arranged for finding the one that holds a key. Mirrors PartitionBoundInfo. */
public final class Partitions {
    private final TableDef.PartitionKey key;
    private final List<SqlType> types;
    private final TreeMap<@Nullable Object, TableDef> byValue;
    private final TreeMap<List<Object>, TableDef> byLowerBound;
    private final TreeMap<Integer, TreeMap<Integer, TableDef>> byModulus = new TreeMap<>();

    private @Nullable TableDef fallback;
    private volatile @Nullable List<TableDef> ordered;

    Partitions(TableDef parent, List<TableDef> children) {
        key = Objects.requireNonNull(parent.partitionKey());
        types = parent.typesOf(key.columns());
        byValue = new TreeMap<>((a, b) -> Values.compareNullsLast(types.get(0), a, b));
        byLowerBound = new TreeMap<>(this::compare);
        children.forEach(this::add);
    }

    /** The same and one more. Copying compares no keys, which counts when thousands are made one by one. */
    Partitions(Partitions others, TableDef child) {
        key = others.key;
        types = others.types;
        byValue = new TreeMap<>(others.byValue);
        byLowerBound = new TreeMap<>(others.byLowerBound);
        others.byModulus.forEach((modulus, byRemainder) -> byModulus.put(modulus, new TreeMap<>(byRemainder)));
        fallback = others.fallback;
        add(child);
    }

    private void add(TableDef child) {
        if (child.bound() instanceof Bound.InList list) {
            list.values().forEach(value -> byValue.put(value, child));
        } else if (child.bound() instanceof Bound.Range range) {
            byLowerBound.put(range.from(), child);
        } else if (child.bound() instanceof Bound.Hash hash) {
            byModulus
                    .computeIfAbsent(hash.modulus(), modulus -> new TreeMap<>())
                    .put(hash.remainder(), child);
        } else {
            fallback = child;
        }
    }

    public List<String> columns() {
        return key.columns();
    }

    public List<SqlType> types() {
        return types;
    }

    /** The partitions in the order of their bounds, which is the order in which they are scanned. */
    public List<TableDef> all() {
        List<TableDef> all = ordered;
        if (all == null) {
            Map<Integer, TableDef> inOrder = new LinkedHashMap<>();
            Stream.of(
                            byValue.values().stream(),
                            byLowerBound.values().stream(),
                            byModulus.values().stream().flatMap(byRemainder -> byRemainder.values().stream()),
                            Stream.ofNullable(fallback))
                    .flatMap(tables -> tables)
                    .forEach(child -> inOrder.put(child.oid(), child));
            all = List.copyOf(inOrder.values());
            ordered = all;
        }
        return all;
    }

    public Optional<TableDef> defaultPartition() {
        return Optional.ofNullable(fallback);
    }

    /** The partition for a key, or null if there is none. */
    public @Nullable TableDef route(@Nullable Object[] values) {
        TableDef found = switch (key.strategy()) {
            case LIST -> byValue.get(values[0]);
            case RANGE -> Values.hasNull(values) ? null : inRange(Arrays.asList(values));
            default -> hashed(PartitionHash.of(values));
        };
        return found == null ? fallback : found;
    }

    /** A partition's keys other than NULL: each value of a list, or for the default among ranges, each gap between them. */
    public List<Bound> piecesOf(TableDef partition) {
        Bound bound = Objects.requireNonNull(partition.bound());
        if (bound instanceof Bound.InList list) {
            return list.values().stream()
                    .filter(Objects::nonNull)
                    .<Bound>map(value -> new Bound.InList(Collections.singletonList(value)))
                    .toList();
        } else if (!(bound instanceof Bound.Default) || byLowerBound.isEmpty() || types.size() > 1) {
            return List.of(bound);
        }
        List<Bound.Range> gaps = new ArrayList<>();
        List<Object> from = List.of(Bound.Infinity.MINVALUE);
        for (TableDef child : byLowerBound.values()) {
            Bound.Range range = (Bound.Range) Objects.requireNonNull(child.bound());
            gaps.add(new Bound.Range(from, range.from()));
            from = range.to();
        }
        gaps.add(new Bound.Range(from, List.of(Bound.Infinity.MAXVALUE)));
        gaps.removeIf(gap -> compare(gap.from(), gap.to()) == 0);
        return List.copyOf(gaps);
    }

    /** Whether a bound can hold a key whose first column compares so with a value. It errs towards yes. */
    public boolean mayHold(Bound bound, CompareExpr.Kind kind, Object value) {
        if (bound instanceof Bound.InList list) {
            return list.values().stream().anyMatch(each -> each != null && kind.accepts(compare(0, each, value)));
        }
        if (!(bound instanceof Bound.Range range)) {
            return true;
        }
        int low = compare(0, range.from().get(0), value);
        int high = compare(0, range.to().get(0), value);
        boolean reachesUp = high > 0 || (high == 0 && types.size() > 1);
        return switch (kind) {
            case LESS -> low < 0;
            case LESS_OR_EQUAL -> low <= 0;
            case EQUAL -> low <= 0 && reachesUp;
            case GREATER_OR_EQUAL -> reachesUp;
            case GREATER -> high > 0;
            case NOT_EQUAL -> true;
        };
    }

    /** A partition that holds some of the keys of a bound. */
    public Optional<TableDef> overlapping(Bound bound) {
        if (bound instanceof Bound.InList list) {
            return list.values().stream()
                    .map(byValue::get)
                    .filter(Objects::nonNull)
                    .findFirst();
        }
        if (bound instanceof Bound.Range range) {
            Map.Entry<List<Object>, TableDef> next = byLowerBound.higherEntry(range.from());
            boolean runsInto = next != null && compare(next.getKey(), range.to()) < 0;
            return Optional.ofNullable(inRange(range.from()))
                    .or(() -> runsInto ? Optional.of(next.getValue()) : Optional.empty());
        }
        if (bound instanceof Bound.Hash hash) {
            return all().stream()
                    .filter(child -> child.bound() instanceof Bound.Hash other
                            && (hash.remainder() - other.remainder()) % Math.min(hash.modulus(), other.modulus()) == 0)
                    .findFirst();
        }
        return defaultPartition();
    }

    /** Whether, of this modulus and each existing one, the smaller divides the larger. */
    public boolean allowsModulus(int modulus) {
        return byModulus.keySet().stream().allMatch(other -> Math.max(modulus, other) % Math.min(modulus, other) == 0);
    }

    public int compare(List<Object> a, List<Object> b) {
        for (int i = 0; i < types.size(); i++) {
            int order = compare(i, a.get(i), b.get(i));
            if (order != 0 || a.get(i) instanceof Bound.Infinity) {
                return order;
            }
        }
        return 0;
    }

    private int compare(int column, Object a, Object b) {
        return a instanceof Bound.Infinity || b instanceof Bound.Infinity
                ? Integer.compare(rank(a), rank(b))
                : Values.compare(types.get(column), a, b);
    }

    private static int rank(Object end) {
        return end == Bound.Infinity.MINVALUE ? -1 : end == Bound.Infinity.MAXVALUE ? 1 : 0;
    }

    private @Nullable TableDef inRange(List<Object> values) {
        Map.Entry<List<Object>, TableDef> below = byLowerBound.floorEntry(values);
        return below != null && below.getValue().bound() instanceof Bound.Range range && compare(values, range.to()) < 0
                ? below.getValue()
                : null;
    }

    private @Nullable TableDef hashed(long hash) {
        for (Map.Entry<Integer, TreeMap<Integer, TableDef>> entry : byModulus.entrySet()) {
            TableDef found = entry.getValue().get((int) Long.remainderUnsigned(hash, entry.getKey()));
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
