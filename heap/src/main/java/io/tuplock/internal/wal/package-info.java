/**
 * Internal. The write-ahead log, as far as it costs time. Its records have no content, and a position counts them from 1.
 *
 * <p>A change to a logged table inserts a record. So does the end of every transaction that has an xid, but only one
 * that has logged something else waits for its record to be flushed. PostgreSQL marks it committed and releases its
 * locks after that wait, so a hot row takes at most one update for each flush.
 *
 * <p>One backend flushes at a time, and takes along every record inserted so far. Those who arrive meanwhile wait, and
 * one of them then flushes for all. That is group commit:
 *
 * <pre>
 * a  commit |-- flushes a --| done
 * b      commit   waits     |-- flushes b, c --| done
 * c          commit waits   |      waits       | done
 * </pre>
 */
@NullMarked
package io.tuplock.internal.wal;

import org.jspecify.annotations.NullMarked;
