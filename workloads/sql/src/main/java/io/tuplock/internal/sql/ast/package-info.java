/**
 * Internal. Statements as they were written: names are not resolved and nothing has a type. A tree never changes, so a
 * prepared statement keeps its own and is analysed again after DDL.
 *
 * <p>A position counts code points from 1 in the text that the client sent.
 */
@NullMarked
package io.tuplock.internal.sql.ast;

import org.jspecify.annotations.NullMarked;
