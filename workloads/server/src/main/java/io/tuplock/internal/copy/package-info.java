/**
 * Internal. COPY's text, CSV and binary formats, to and from a client's connection. There is no way to name a file.
 *
 * <p>Going out, each row is one CopyData message. Coming in, a client may cut the data anywhere, so the readers see
 * only a stream of bytes.
 */
@NullMarked
package io.tuplock.internal.copy;

import org.jspecify.annotations.NullMarked;
