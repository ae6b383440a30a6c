package io.tuplock.internal.sql.catalog;

import io.tuplock.internal.index.Index;
import io.tuplock.internal.sql.ast.Expression;
import io.tuplock.internal.sql.ast.Expressions;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An index, with the primary key or unique constraint that it implements, if any.
 *
 * @param parentOid the index of a partitioned table that this is a part of, or 0
 * @param storage null if the table is partitioned
 */
public record IndexDef(
        int oid,
        String name,
        int ownerOid,
        Spec spec,
        int parentOid,
        @Nullable Index storage) implements CatalogObject {

    public enum Kind {
        PLAIN,
        UNIQUE_INDEX,
        UNIQUE_CONSTRAINT,
        PRIMARY_KEY;

        public boolean isUnique() {
            return this != PLAIN;
        }

        public boolean isConstraint() {
            return this == UNIQUE_CONSTRAINT || this == PRIMARY_KEY;
        }
    }

    /** How one column of a key sorts. */
    public record Direction(boolean descending, boolean nullsFirst) {
        public static final Direction ASCENDING = new Direction(false, false);
    }

    /** What is indexed. It names columns, so it serves every partition of a table. */
    public record Spec(
            Kind kind,
            List<Expression> keys,
            List<Direction> directions,
            List<String> included,
            @Nullable Expression where) {
        /** That of a constraint. */
        public Spec(Kind kind, List<Expression> keys, List<String> included) {
            this(kind, keys, Collections.nCopies(keys.size(), Direction.ASCENDING), included, null);
        }

        /** The key's columns if the index is a whole one of plain columns; otherwise none. */
        public List<String> columns() {
            List<String> names = plainKeys();
            return where == null && names.size() == keys.size() ? names : List.of();
        }

        /** Those of the keys that are bare columns. */
        public List<String> plainKeys() {
            return keys.stream()
                    .filter(Expression.ColumnName.class::isInstance)
                    .map(key -> ((Expression.ColumnName) key).name())
                    .toList();
        }

        /** Whether the index has these keys, in any order. */
        public boolean hasKeys(List<Expression> others) {
            return Set.copyOf(shapes(keys)).equals(Set.copyOf(shapes(others)));
        }

        /** Whether the index covers all rows, or just those of this very condition. */
        public boolean covers(@Nullable Expression condition) {
            return where == null
                    || (condition != null && Expressions.shape(where).equals(Expressions.shape(condition)));
        }

        public boolean matches(Spec other) {
            return kind.isUnique() == other.kind.isUnique()
                    && (kind.isConstraint() || !other.kind.isConstraint())
                    && shapes(keys).equals(shapes(other.keys))
                    && directions.equals(other.directions)
                    && included.equals(other.included)
                    && covers(other.where)
                    && other.covers(where);
        }

        private static List<String> shapes(List<Expression> expressions) {
            return expressions.stream().map(Expressions::shape).toList();
        }
    }

    public Index index() {
        return Objects.requireNonNull(storage);
    }

    public IndexDef withParent(int parentOid) {
        return new IndexDef(oid, name, ownerOid, spec, parentOid, storage);
    }

    public IndexDef withStorage(Index storage) {
        return new IndexDef(oid, name, ownerOid, spec, parentOid, storage);
    }
}
