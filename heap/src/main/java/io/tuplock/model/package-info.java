/** The values that the library and variants share: rows, columns, lock modes, counters and errors. */
@NullMarked
package io.tuplock.model;

import org.jspecify.annotations.NullMarked;
