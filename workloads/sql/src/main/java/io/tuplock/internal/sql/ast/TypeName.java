package io.tuplock.internal.sql.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type such as {@code character varying(10)}: its words joined by single spaces, and what is in parentheses. */
public record TypeName(@Nullable String schema, String name, List<Integer> modifiers, int position) {
    public TypeName(String name, List<Integer> modifiers, int position) {
        this(null, name, modifiers, position);
    }
}
