/** Internal. Session state that follows savepoints: settings, DDL and deferred checks each keep one of these logs. */
@NullMarked
package io.tuplock.internal.sql.undo;

import org.jspecify.annotations.NullMarked;
