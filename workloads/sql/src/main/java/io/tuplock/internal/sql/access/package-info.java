/**
 * Internal. The ways to read one table: page by page, through an index, or through a bitmap of an index's TIDs.
 *
 * <p>The way decides in which order rows are locked, and which rows a condition with a side effect sees. So each way is
 * priced as PostgreSQL's planner prices it, from the same facts: the table's size, and what ANALYZE found. These prices
 * only choose a plan. What a scan costs in the model is charged as it runs.
 */
@NullMarked
package io.tuplock.internal.sql.access;

import org.jspecify.annotations.NullMarked;
