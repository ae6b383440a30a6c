/**
 * Internal. The nodes that plans are made of.
 *
 * <p>Rows are pushed. A {@link io.tuplock.internal.sql.exec.RowSource} moves its row and calls what comes next, which
 * says whether it wants more: so LIMIT stops a scan, and the row is locked or changed while the scan still pins its
 * page, as in PostgreSQL. Everything that touches a tuple header is the engine's, which is where variants differ.
 */
@NullMarked
package io.tuplock.internal.sql.exec;

import org.jspecify.annotations.NullMarked;
