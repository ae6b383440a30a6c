/**
 * Internal. Reads pgbench scripts and psql setup files into commands.
 *
 * <p>A {@link io.tuplock.internal.pgbench.script.ScriptReader} cuts the text into SQL and backslash commands, and the two
 * kinds of file give those their meaning. SQL is not parsed here: only its variables are found. Every piece keeps its
 * place, so that an error in a run still names a line and a column.
 */
@NullMarked
package io.tuplock.internal.pgbench.script;

import org.jspecify.annotations.NullMarked;
