/**
 * Internal. SQL over the engine. {@link io.tuplock.internal.sql.SqlDatabase} is the way in.
 *
 * <p>A statement passes through {@code parser} (text to {@code ast}), {@code plan} (names, locks and types, giving nodes
 * from {@code exec} and {@code expr}) and {@code run} (snapshot, execution, foreign keys), under the control of {@code
 * session}. Nothing here touches a tuple header: UPDATE, DELETE and FOR UPDATE hand each row to the engine, where the
 * variant decides what a conflict costs.
 */
@NullMarked
package io.tuplock.internal.sql;

import org.jspecify.annotations.NullMarked;
