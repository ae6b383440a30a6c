/** Internal. How options are written on a command line, and how their values are read. */
@NullMarked
package io.tuplock.internal.options;

import org.jspecify.annotations.NullMarked;
