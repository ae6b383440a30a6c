/**
 * Internal. Results in words and tables, for a terminal or a mailing list.
 *
 * <p>Everything here is made from {@link io.tuplock.internal.results.Results} alone, so a saved file reads the same as a
 * fresh run. The text is ASCII, and every heading says whether its figures are measured or modelled.
 */
@NullMarked
package io.tuplock.internal.text;

import org.jspecify.annotations.NullMarked;
