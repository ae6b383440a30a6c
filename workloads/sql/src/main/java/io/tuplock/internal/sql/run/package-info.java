/**
 * Internal. Runs a prepared query inside a statement, and then the foreign key checks that it left.
 *
 * <p>Those checks are queries themselves, as in PostgreSQL: a child's insert runs {@code SELECT FROM parent WHERE key =
 * $1 FOR KEY SHARE}. So they wait, recheck and count exactly as a user's own would.
 */
@NullMarked
package io.tuplock.internal.sql.run;

import org.jspecify.annotations.NullMarked;
