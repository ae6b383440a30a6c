/**
 * Internal. Multixacts: what xmax names when more than one transaction has a claim on a version.
 *
 * <p>A multixact is an immutable set of (xid, status), with at most one updater. To join one is to make a new one. A
 * transaction may be a member twice, with different statuses, and so may a parent and its subtransaction, which is how
 * a lock survives the rollback of an update made under a savepoint.
 */
@NullMarked
package io.tuplock.internal.multixact;

import org.jspecify.annotations.NullMarked;
