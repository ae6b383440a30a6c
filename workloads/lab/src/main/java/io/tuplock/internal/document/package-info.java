/** Internal. What a report is made of, and the three ways to draw it: for a terminal, as Markdown, and as a page. */
@NullMarked
package io.tuplock.internal.document;

import org.jspecify.annotations.NullMarked;
