/** Internal. The runtime in which backends are real threads, the operating system schedules, and time is real. */
@NullMarked
package io.tuplock.internal.threads;

import org.jspecify.annotations.NullMarked;
