/** Internal. Reading users' files and writing results, in one place for every module. The engine does not use it. */
@NullMarked
package io.tuplock.internal.io;

import org.jspecify.annotations.NullMarked;
