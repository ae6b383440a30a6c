/**
 * Internal. One connection's statements, from text to command tag: where transactions begin and end, what an error
 * does, and the utility commands. Mirrors postgres.c and utility.c.
 */
@NullMarked
package io.tuplock.internal.sql.session;

import org.jspecify.annotations.NullMarked;
