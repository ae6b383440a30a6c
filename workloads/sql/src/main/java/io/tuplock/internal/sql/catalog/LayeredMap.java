package io.tuplock.internal.sql.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A map that is cheap to copy. Copies share most entries, and each has its latest changes apart from those. Only a copy
 * that nobody else has seen may be changed.
 */
final class LayeredMap<K, V> {
    private final Map<K, V> shared;

    /** Null is a removal. */
    private final Map<K, @Nullable V> latest;

    LayeredMap() {
        this(Map.of(), new HashMap<>());
    }

    private LayeredMap(Map<K, V> shared, Map<K, @Nullable V> latest) {
        this.shared = shared;
        this.latest = latest;
    }

    /** Merging the layers when the changes reach the square root of the size makes the two kinds of copying cost alike. */
    LayeredMap<K, V> copy() {
        return (long) latest.size() * latest.size() > shared.size()
                ? new LayeredMap<>(merged(), new HashMap<>())
                : new LayeredMap<>(shared, new HashMap<>(latest));
    }

    @Nullable
    V get(K key) {
        return latest.containsKey(key) ? latest.get(key) : shared.get(key);
    }

    V getOrDefault(K key, V otherwise) {
        return Objects.requireNonNullElse(get(key), otherwise);
    }

    /** Null removes the key. */
    void put(K key, @Nullable V value) {
        latest.put(key, value);
    }

    Map<K, V> merged() {
        Map<K, V> all = new HashMap<>(shared);
        latest.forEach((key, value) -> all.compute(key, (same, old) -> value));
        return all;
    }
}
