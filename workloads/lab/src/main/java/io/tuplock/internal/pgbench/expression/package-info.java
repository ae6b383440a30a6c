/**
 * Internal. pgbench's expression language: values, variables, operators and functions.
 *
 * <p>{@link io.tuplock.internal.pgbench.expression.ScriptExprReader} turns text into a tree, which every client shares. What
 * a client owns, its variables and its random numbers, is in its {@link io.tuplock.internal.pgbench.expression.Variables}.
 * All floating point goes through {@code StrictMath}, so that a seed gives the same run on every JDK.
 */
@NullMarked
package io.tuplock.internal.pgbench.expression;

import org.jspecify.annotations.NullMarked;
