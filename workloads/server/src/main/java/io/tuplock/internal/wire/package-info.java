/**
 * Internal. The framing of PostgreSQL's protocol 3.0, which is the same in both directions: a type byte, a length that
 * counts itself, and a body. Nothing here knows what a message means.
 *
 * <p>A reader and a writer each own one buffer, so a round trip costs one read and one write, and allocates nothing.
 */
@NullMarked
package io.tuplock.internal.wire;

import org.jspecify.annotations.NullMarked;
