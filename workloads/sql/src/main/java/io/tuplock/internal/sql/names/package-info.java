/**
 * Internal. Tells a name that is left out from one that is misspelt. {@code sqrt(2)} is valid SQL that tuplock lacks,
 * and gets 0A000; {@code sqr(2)} gets PostgreSQL's own error, 42883.
 */
@NullMarked
package io.tuplock.internal.sql.names;

import org.jspecify.annotations.NullMarked;
