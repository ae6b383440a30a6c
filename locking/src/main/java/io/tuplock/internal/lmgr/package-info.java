/**
 * Internal. Heavyweight locks: the ones that a backend can sleep on for long, and that the deadlock detector sees.
 *
 * <p>Row locks are not here; they live in tuple headers. A backend that must wait for a row waits on its holder's xid,
 * which every transaction keeps locked until it ends. The tuple lock only orders those who wait for one version.
 *
 * <p>A {@code Lock} is one locked object, in a partitioned table. A {@code ProcLock} is one backend's claim on it. A
 * {@link io.tuplock.internal.lmgr.Locker} is one backend, and remembers which (sub)transaction owns each claim. Weak
 * table locks, which never conflict with one another, stay out of the shared table until a strong one is asked for.
 *
 * <p>A variant's policies come in at two places: {@code LockSleep} on the waiter's side, and {@code Granter} on the side
 * of whoever lets go.
 */
@NullMarked
package io.tuplock.internal.lmgr;

import org.jspecify.annotations.NullMarked;
