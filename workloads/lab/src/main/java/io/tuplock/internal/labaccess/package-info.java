/** Internal. What the command line and the studies need of {@code io.tuplock.lab}, and users are not offered. */
@NullMarked
package io.tuplock.internal.labaccess;

import org.jspecify.annotations.NullMarked;
