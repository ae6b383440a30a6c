/** Internal. SQL's values as a Java program gives and takes them. */
@NullMarked
package io.tuplock.internal.values;

import org.jspecify.annotations.NullMarked;
