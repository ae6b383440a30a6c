/**
 * Internal. SET and SHOW. A few settings have an effect; those that tune parts of PostgreSQL that tuplock lacks are
 * accepted and kept; one whose effect would be missed is refused.
 */
@NullMarked
package io.tuplock.internal.sql.settings;

import org.jspecify.annotations.NullMarked;
