/**
 * Internal. CREATE, ALTER, DROP and TRUNCATE. Each takes the table locks that PostgreSQL takes, and records what it does
 * in the session's catalog, so that rollback undoes it. Storage is made at once and freed only when the outcome is known.
 */
@NullMarked
package io.tuplock.internal.sql.ddl;

import org.jspecify.annotations.NullMarked;
