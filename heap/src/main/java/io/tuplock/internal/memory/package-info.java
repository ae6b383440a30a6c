/** Internal. The engine's off-heap memory, under one limit, freed in one place. */
@NullMarked
package io.tuplock.internal.memory;

import org.jspecify.annotations.NullMarked;
