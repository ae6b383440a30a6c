/**
 * Internal. Analysis and planning, in one pass: names are resolved, tables are locked, types are checked, and the
 * nodes of {@code exec} are put together.
 *
 * <p>There are no costs. A statement reads one table, through an index if its conditions give every column of that
 * index by equality, and otherwise by a scan.
 */
@NullMarked
package io.tuplock.internal.sql.plan;

import org.jspecify.annotations.NullMarked;
