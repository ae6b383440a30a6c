/**
 * Internal. Typed expressions, ready to evaluate.
 *
 * <p>An expression belongs to one plan, and a plan to one session. So nothing is passed down at evaluation: a column
 * points straight at the {@link io.tuplock.internal.sql.expr.FromRow} that its scan moves, and a recheck only has to move
 * that row to another version. Integers have a path of their own that boxes nothing.
 */
@NullMarked
package io.tuplock.internal.sql.expr;

import org.jspecify.annotations.NullMarked;
