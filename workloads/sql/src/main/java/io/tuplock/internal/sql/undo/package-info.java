/**
 * Internal. Session state that follows savepoints: settings, DDL and deferred checks each keep one of these logs.
 *
 * <p>Rows need none, since an aborted xid undoes them. But after {@code SAVEPOINT a; SET lock_timeout = 5; ROLLBACK TO
 * a} something must put the old value back. Each entry belongs to a nesting level: an abort undoes it, and a release
 * hands it to the parent.
 */
@NullMarked
package io.tuplock.internal.sql.undo;

import org.jspecify.annotations.NullMarked;
