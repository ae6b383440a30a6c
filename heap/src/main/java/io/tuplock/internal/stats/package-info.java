/** Internal. Each backend's exact counters, and the hook through which a timeline watches them tick. */
@NullMarked
package io.tuplock.internal.stats;

import org.jspecify.annotations.NullMarked;
