/**
 * Internal. Functions, aggregates and views, and the registry through which other modules add theirs.
 *
 * <p>A body runs on the calling backend with no latch held, so it may wait, as the advisory lock functions do.
 */
@NullMarked
package io.tuplock.internal.sql.function;

import org.jspecify.annotations.NullMarked;
