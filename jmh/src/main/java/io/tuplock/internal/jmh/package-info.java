/** Internal. JMH benchmarks of the variants, on the threads runtime. */
@NullMarked
package io.tuplock.internal.jmh;

import org.jspecify.annotations.NullMarked;
