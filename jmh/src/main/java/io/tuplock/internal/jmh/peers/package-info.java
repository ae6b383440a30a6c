/** Internal. Other embedded stores on the teller workload, each in memory, with no log, and at READ COMMITTED. */
@NullMarked
package io.tuplock.internal.jmh.peers;

import org.jspecify.annotations.NullMarked;
