/** Internal. How far the model is from a real PostgreSQL: the same loads on both, side by side. */
@NullMarked
package io.tuplock.internal.validation;

import org.jspecify.annotations.NullMarked;
