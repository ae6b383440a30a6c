/** Internal. The one way in which tuplock writes CSV. */
@NullMarked
package io.tuplock.internal.csv;

import org.jspecify.annotations.NullMarked;
