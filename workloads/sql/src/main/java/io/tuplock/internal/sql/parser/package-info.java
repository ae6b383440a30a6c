/**
 * Internal. From text to {@link io.tuplock.internal.sql.ast.Stmt}s, by way of the ANTLR grammar {@code Sql.g4}.
 *
 * <p>The grammar holds only what tuplock runs. Where it stops, {@code Unsupported} looks at the tokens to tell a
 * feature that is left out (0A000) from a mistake (42601).
 */
@NullMarked
package io.tuplock.internal.sql.parser;

import org.jspecify.annotations.NullMarked;
