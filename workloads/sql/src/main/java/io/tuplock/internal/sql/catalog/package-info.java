/**
 * Internal. The definitions of tables, indexes and constraints, with transactional DDL.
 *
 * <p>A {@link io.tuplock.internal.sql.catalog.Catalog} never changes. A transaction sees the latest committed one with
 * its own changes laid over it, and publishes those as it commits, before its locks go. So whoever waited for a table
 * lock finds a different catalog on waking, which is all that PostgreSQL's invalidation messages have to say: look the
 * name up again, and plan again.
 *
 * <p>Indexes and constraints are objects of their own, not parts of a table, because two transactions may add them to
 * one table at once.
 */
@NullMarked
package io.tuplock.internal.sql.catalog;

import org.jspecify.annotations.NullMarked;
