/**
 * Internal. The {@link io.tuplock.internal.backend.Engine} that backends share, and a {@link
 * io.tuplock.internal.backend.Backend}'s life: transactions, savepoints and statements. The library and the SQL layer
 * both drive it the same way:
 *
 * <pre>
 * begin
 *     startStatement, lockTable, snapshot, (scan and modify), endStatement      or, on any throw: fail
 * commit or rollback
 * </pre>
 */
@NullMarked
package io.tuplock.internal.backend;

import org.jspecify.annotations.NullMarked;
