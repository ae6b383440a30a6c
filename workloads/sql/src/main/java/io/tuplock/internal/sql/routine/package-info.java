/**
 * Internal. Runs functions, procedures, triggers and DO blocks, in PL/pgSQL and in SQL.
 *
 * <p>A call has a {@code Frame} of variables, and an {@code PlExecutor} walks its body. Every piece of SQL in the body
 * goes through {@code Spi}, which mirrors SPI: in a volatile routine each is a command of its own with a snapshot
 * of its own, and it locks, waits and rechecks exactly as a client's statement does.
 */
@NullMarked
package io.tuplock.internal.sql.routine;

import org.jspecify.annotations.NullMarked;
