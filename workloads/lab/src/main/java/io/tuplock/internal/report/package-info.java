/**
 * Internal. Findings as one HTML page, or as text for the mail that it is attached to.
 *
 * <p>The page holds no script and loads nothing, so it shows in a list archive as it does on disk. Its sentences and
 * tables are those of the terminal; what it adds are the charts and heat maps. Users' text reaches the page only
 * through the template, which escapes it, and through charts, which do the same.
 */
@NullMarked
package io.tuplock.internal.report;

import org.jspecify.annotations.NullMarked;
