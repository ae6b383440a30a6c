package io.tuplock.internal.sql.ast;

import java.util.List;

/** A type such as {@code character varying(10)}: its words joined by single spaces, and what is in parentheses. */
public record TypeName(String name, List<Integer> modifiers, int position) {}
