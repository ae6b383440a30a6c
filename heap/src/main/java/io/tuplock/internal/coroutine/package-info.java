/**
 * Internal. Bodies of ordinary blocking code that take turns, so that a deterministic runtime decides who runs.
 *
 * <p>A switch costs a fraction of a microsecond with the JDK's continuations, and about ten microseconds with threads.
 * Continuations need JDK 21 or later and {@code --add-exports java.base/jdk.internal.vm=ALL-UNNAMED}; without them,
 * threads are used. Exactly one body of a group runs at a time either way, so the choice never changes a result.
 */
@NullMarked
package io.tuplock.internal.coroutine;

import org.jspecify.annotations.NullMarked;
