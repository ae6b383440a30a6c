/**
 * Internal. The four questions that are asked of a tuple header, each under the page lock.
 *
 * <ul>
 *   <li>{@code mvcc}: does this snapshot see it? Scans ask.
 *   <li>{@code dirty}: could it be the live version, and who decides? Chain walks and unique checks ask.
 *   <li>{@code update}: may I change or lock it now? This one ignores the snapshot.
 *   <li>{@code vacuum}: can anyone still see it? Pruning asks.
 * </ul>
 *
 * <p>Whoever learns how a transaction ended leaves a hint bit, which spares the next reader the commit log. A multixact
 * is never hinted committed, because its lockers may outlive its updater.
 */
@NullMarked
package io.tuplock.internal.visibility;

import org.jspecify.annotations.NullMarked;
